import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { MAX_FRAME_BYTES } from '#core/wire/held-bytes.ts';
import { LineSplitter } from '#core/wire/line-splitter.ts';
import { asObject } from '#shared/catalog.ts';
import { jsonAt, replaceJsonAt, tryParseJson } from '#shared/json-text.ts';

/** The SDK parses and rewrites every message, which would round `9007199254740993` on its way through Sonde. */
export class ExactTransport extends StdioServerTransport {
  readonly #calls = new Map<unknown, string>();
  readonly #exactMembers = new Map<unknown, Record<string, string>>();
  readonly #lines = new LineSplitter((line) => {
    if (typeof line !== 'string') return;
    const { id, method, params } = asObject(tryParseJson(line));
    if (method === 'tools/call') this.#calls.set(id, line);
    if (method === 'notifications/cancelled') this.#forget(asObject(params).requestId);
  });
  readonly #tap = (chunk: Buffer): void => this.#lines.push(chunk);
  #reportClosed!: () => void;
  readonly whenClosed = new Promise<void>((resolve) => (this.#reportClosed = resolve));

  constructor() {
    super(process.stdin, process.stdout, { maxBufferSize: MAX_FRAME_BYTES });
  }

  /** A call's arguments as the client wrote them. */
  argumentsOf(id: RequestId): string {
    return jsonAt(this.#calls.get(id) ?? '{}', ['params', 'arguments']) ?? '{}';
  }

  /** Has members of the result to this request written as the given JSON text. */
  spell(id: RequestId, members: Record<string, string>): void {
    this.#exactMembers.set(id, members);
  }

  override start(): Promise<void> {
    process.stdin.on('data', this.#tap);
    return super.start();
  }

  override async close(): Promise<void> {
    process.stdin.off('data', this.#tap);
    await super.close();
    this.#reportClosed();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    if ('method' in message) return super.send(message);
    const members = Object.entries(this.#exactMembers.get(message.id) ?? {});
    this.#forget(message.id);
    if (members.length === 0) return super.send(message);
    const line = members.reduce(
      (text, [key, exact]) => replaceJsonAt(text, ['result', key], exact),
      JSON.stringify(message),
    );
    // Text that came over HTTP may have line breaks between its tokens.
    process.stdout.write(`${line.replace(/[\r\n]/g, '')}\n`);
  }

  #forget(id: unknown): void {
    this.#calls.delete(id);
    this.#exactMembers.delete(id);
  }
}
