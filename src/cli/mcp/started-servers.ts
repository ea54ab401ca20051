import { isSpecType } from '@modelcontextprotocol/server';
import type { Connection } from '#core/connection/connection.ts';
import { coalesced, openFollowed } from '#core/discovery/follow.ts';
import { asObject, type CatalogEntry } from '#shared/catalog.ts';
import { jsonAt, jsonObject, replaceJsonAt } from '#shared/json-text.ts';
import { type Problem, SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { badInput, type CallContext, type ExactResult } from './tool.ts';

const MAX_SERVERS = 16;
/** The longest tool name that every model API takes. */
const MAX_NAME = 64;

/** A tool of a started server, under the name that Sonde lists it by. */
interface Forwarded {
  name: string;
  ownName: string;
  /** Its definition as received, apart from the name. */
  text: string;
}

export interface Started {
  connection: Connection;
  tools: Forwarded[];
  /** Tools left out, because one malformed tool makes clients reject Sonde's whole list. */
  skipped: string[];
}

function isListable({ value, problem }: CatalogEntry): boolean {
  return !problem && isSpecType.Tool(value) && (!value.outputSchema || asObject(value.outputSchema).type === 'object');
}

/** The servers that an agent started from the Registry, whose tools Sonde offers as its own. */
export class StartedServers {
  readonly #servers = new Map<string, Started>();
  /** Why a tool that was listed has gone. */
  readonly #lost = new Map<string, Problem>();
  readonly #onToolsChanged: () => void;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(onToolsChanged: () => void) {
    this.#onToolsChanged = onToolsChanged;
  }

  definitions(): string[] {
    return [...this.#servers.values()].flatMap(({ tools }) => tools.map(({ text }) => text));
  }

  knows(name: string): boolean {
    return this.#find(name) !== undefined || this.#lost.has(name);
  }

  /** Starts take turns, so a repeated one finds the first running. Nothing changes unless it succeeds. */
  start(
    registryName: string,
    spec: ServerSpec,
    options: { signal: AbortSignal; timeoutMs: number; onLaunch(): void },
  ): Promise<Started> {
    const start = this.#turn.then(async () => {
      const running = this.#servers.get(registryName);
      if (running && JSON.stringify(running.connection.spec) === JSON.stringify(spec)) return running;
      if (!running && this.#servers.size >= MAX_SERVERS) {
        throw badInput(`${MAX_SERVERS} servers are running already.`, 'Use those, or ask the user to restart Sonde.');
      }
      options.onLaunch();
      const started = await this.#open(registryName, spec, options);
      await running?.connection.close();
      return started;
    });
    this.#turn = start.catch(() => undefined);
    return start;
  }

  async call(name: string, argumentsText: string, { signal, progress }: CallContext): Promise<ExactResult> {
    const found = this.#find(name);
    if (!found) {
      const lost = this.#lost.get(name);
      if (lost) throw new SondeError({ ...lost, fix: 'Start it again with start_registry_mcp_server.' });
      throw badInput(
        `No started server has a tool "${name}".`,
        'Use a name from the result of start_registry_mcp_server.',
      );
    }
    const params = jsonObject({ name: JSON.stringify(found.ownName), arguments: argumentsText });
    const reply = await found.connection.request('tools/call', params, { signal, onProgress: progress });
    if (reply.problem) throw new SondeError(reply.problem);
    const member = (key: string): string | undefined => jsonAt(reply.text, ['result', key]);
    return {
      exact: {
        content: member('content') ?? '[]',
        structuredContent: member('structuredContent'),
        isError: member('isError'),
      },
    };
  }

  async close(): Promise<void> {
    await this.#turn;
    await Promise.all([...this.#servers.values()].map(({ connection }) => connection.close()));
  }

  #find(name: string): { connection: Connection; ownName: string } | undefined {
    for (const { connection, tools } of this.#servers.values()) {
      const tool = tools.find((each) => each.name === name);
      if (tool) return { connection, ownName: tool.ownName };
    }
    return undefined;
  }

  async #open(
    registryName: string,
    spec: ServerSpec,
    { signal, timeoutMs }: { signal: AbortSignal; timeoutMs: number },
  ): Promise<Started> {
    let connection: Connection | undefined;
    const isCurrent = (): boolean =>
      connection !== undefined && this.#servers.get(registryName)?.connection === connection;
    const relist = coalesced(async () => {
      const list = await connection?.list('tools');
      if (connection && list && !list.problem && isCurrent()) this.#offer(registryName, connection, list.entries);
    });
    const onLost = (problem: Problem): void => {
      if (!isCurrent()) return;
      for (const { name } of this.#servers.get(registryName)?.tools ?? []) this.#lost.set(name, problem);
      this.#servers.delete(registryName);
      this.#onToolsChanged();
    };
    connection = await openFollowed(spec, { signal, timeoutMs, onLost }, () => void relist());
    const list = connection.declares('tools') ? await connection.list('tools', { signal }) : undefined;
    const problem = list?.problem ?? connection.link.lostTo;
    if (list?.entries.some(isListable) && !problem) return this.#offer(registryName, connection, list.entries);
    await connection.close();
    throw new SondeError(
      problem ?? { code: 'no-tools', message: 'It started, but has no usable tool.', fix: 'Choose another server.' },
    );
  }

  #offer(registryName: string, connection: Connection, entries: CatalogEntry[]): Started {
    const others = [...this.#servers].filter(([name]) => name !== registryName);
    const taken = new Set(others.flatMap(([, { tools }]) => tools.map(({ name }) => name)));
    const tools = entries.filter(isListable).map(({ key, text }): Forwarded => {
      // Sonde's own names have no double underscore, so a started server cannot take one.
      const wanted = `${connection.spec.name.slice(0, 20)}__${key}`.replace(/[^\w-]/g, '_');
      let name = wanted.slice(0, MAX_NAME);
      for (let number = 2; taken.has(name); number++) name = `${wanted.slice(0, MAX_NAME - 6)}_${number}`;
      taken.add(name);
      return { name, ownName: key, text: replaceJsonAt(text, ['name'], JSON.stringify(name)) };
    });
    const started = { connection, tools, skipped: entries.filter((entry) => !isListable(entry)).map(({ key }) => key) };
    this.#servers.set(registryName, started);
    this.#onToolsChanged();
    return started;
  }
}
