import {
  type CallToolResult,
  type JSONRPCMessage,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
  type Transport,
} from '@modelcontextprotocol/client';
import { AppBridge, type McpUiHostContext } from '@modelcontextprotocol/ext-apps/app-bridge';
import { asObject, asString, type JsonObject, entryNamed } from '#shared/catalog.ts';
import type { AppFrame } from '#shared/contract/apps.ts';
import { tryParseJson } from '#shared/json-text.ts';
import type { Connection } from '../connection.ts';
import { isCallableByApp } from './policy.ts';

const TEARDOWN_MS = 1000;
const MAX_ERRORS = 100;

interface AppCall {
  tool: JsonObject;
  input: JsonObject;
  /** Absent when the call gave none. */
  result?: JsonObject;
}

interface Options {
  frame: AppFrame;
  toApp: (json: string) => void;
  /** Says whether the user agreed. */
  openLink: (url: string, signal: AbortSignal) => Promise<boolean>;
}

/** The host's end of one app's bridge. The app reaches its own server through it, and nothing else. */
export class AppHost {
  readonly #connection: Connection;
  readonly #bridge: AppBridge;
  readonly #transport: Transport;
  readonly #tool: JsonObject;
  /** The method of each open request, by direction and id, to name its response. */
  readonly #asked = new Map<string, string>();
  #errors = 0;
  #isInitialized = false;

  constructor(connection: Connection, { tool, input, result }: AppCall, { frame, toApp, openLink }: Options) {
    this.#connection = connection;
    this.#tool = tool;
    const blocks = { text: {}, image: {}, audio: {}, resource: {}, resourceLink: {} };
    const bridge = new AppBridge(
      null,
      connection.features.info,
      // There is no model here: what an app sends to one is taken, and stands in the traffic.
      {
        openLinks: {},
        serverTools: {},
        serverResources: {},
        logging: {},
        message: blocks,
        updateModelContext: { ...blocks, structuredContent: {} },
      },
      { hostContext: this.#context(frame) },
    );
    bridge.oncalltool = (params, { mcpReq }) => this.#callTool(params, mcpReq.signal);
    bridge.onreadresource = (params, { mcpReq }) => this.#forward('resources/read', params, mcpReq.signal);
    bridge.onlistresources = (params, { mcpReq }) => this.#forward('resources/list', params, mcpReq.signal);
    bridge.onlistresourcetemplates = (params, { mcpReq }) =>
      this.#forward('resources/templates/list', params, mcpReq.signal);
    bridge.onlistprompts = (params, { mcpReq }) => this.#forward('prompts/list', params, mcpReq.signal);
    bridge.onopenlink = async ({ url }, { mcpReq }) => ({ isError: !(await openLink(url, mcpReq.signal)) });
    Object.assign(bridge, { onmessage: async () => ({}), onupdatemodelcontext: async () => ({}) });
    bridge.addEventListener('initialized', () => {
      this.#isInitialized = true;
      void bridge.sendToolInput({ arguments: input });
      if (result) void bridge.sendToolResult(result as CallToolResult);
      else void bridge.sendToolCancelled({ reason: 'The call gave no result.' });
    });
    this.#bridge = bridge;
    this.#transport = {
      start: async () => undefined,
      send: async (message) => {
        const json = JSON.stringify(message);
        this.#record('out', json, message);
        toApp(json);
      },
      close: async () => this.#transport.onclose?.(),
    };
  }

  start(): Promise<void> {
    return this.#bridge.connect(this.#transport);
  }

  fromApp(json: string): void {
    const message = asObject(tryParseJson(json));
    this.#record('in', json, message);
    this.#transport.onmessage?.(message as JSONRPCMessage);
  }

  /** An error in the app's console, such as a request that its policy blocked. */
  noteError(message: string): void {
    if (++this.#errors > MAX_ERRORS) return;
    this.#connection.link.recorder.note('in', 'event', `App: ${message}`, { status: 'app error', failed: true });
  }

  reframe(frame: AppFrame): void {
    if (this.#isInitialized) this.#bridge.setHostContext(this.#context(frame));
  }

  async close(): Promise<void> {
    if (this.#isInitialized) await this.#bridge.teardownResource({}, { timeout: TEARDOWN_MS }).catch(() => undefined);
    await this.#bridge.close();
  }

  #context({ theme, width, height }: AppFrame): McpUiHostContext {
    const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    return {
      toolInfo: { tool: this.#tool as Tool },
      theme,
      containerDimensions: { width, height },
      displayMode: 'inline',
      availableDisplayModes: ['inline'],
      platform: 'desktop',
      locale,
      timeZone,
    };
  }

  #callTool(params: { name: string }, signal: AbortSignal): Promise<CallToolResult> {
    const tool = entryNamed(this.#connection.lists.tools, params.name);
    if (tool && isCallableByApp(tool.value)) return this.#forward('tools/call', params, signal);
    const why = tool ? 'its "visibility" leaves out "app"' : 'the server does not list it';
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `An app may not call ${params.name}: ${why}.`);
  }

  async #forward<Result>(method: string, params: object | undefined, signal: AbortSignal): Promise<Result> {
    const { result, error, problem } = await this.#connection.request(method, JSON.stringify(params), { signal });
    if (result) return result as Result;
    const code = typeof error?.code === 'number' ? error.code : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, asString(error?.message) ?? problem?.message ?? '', error?.data);
  }

  #record(direction: 'in' | 'out', json: string, message: JsonObject): void {
    const rpcId = JSON.stringify(message.id)?.slice(0, 200);
    let method = asString(message.method)?.slice(0, 200);
    let status: string | undefined;
    if (method === undefined) {
      const key = `${direction === 'in' ? 'out' : 'in'} ${rpcId}`;
      method = this.#asked.get(key);
      this.#asked.delete(key);
      status = message.result ? 'ok' : message.error ? 'error' : 'invalid';
    } else if (rpcId) this.#asked.set(`${direction} ${rpcId}`, method);
    const subject = direction === 'in' ? 'from the app' : 'to the app';
    const failed = status !== undefined && status !== 'ok';
    this.#connection.link.recorder.note(direction, 'app', json, { method, rpcId, subject, status, failed });
  }
}
