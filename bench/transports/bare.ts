// The floor: the same exchanges with only Node's own modules. Each message is parsed, and nothing else is done.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import type { ServerSpec } from '#shared/server.ts';

export interface BareClient {
  request(method: string, params: object): Promise<void>;
  close(): void;
}

export async function openBare({ transport, command, args, url }: ServerSpec): Promise<BareClient> {
  let onAnswer = (): void => undefined;
  let onEndpoint = (_path: string): void => undefined;
  const read = (input: Readable): void => {
    const lines = createInterface({ input }).on('error', () => undefined);
    lines.on('line', (line) => {
      const data = line.startsWith('data: ') ? line.slice(6) : line;
      if (data.startsWith('/')) onEndpoint(data);
      else if (data.startsWith('{') && 'id' in JSON.parse(data)) onAnswer();
    });
  };
  const client = (send: (text: string) => void, close: () => void): BareClient => ({
    close,
    request: (method, params) =>
      new Promise((resolve) => {
        onAnswer = resolve;
        send(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
      }),
  });
  if (transport === 'stdio') {
    const { stdin, stdout } = spawn(command ?? '', args, { stdio: ['pipe', 'pipe', 'inherit'] });
    read(stdout);
    return client(
      (text) => stdin.write(`${text}\n`),
      () => stdin.end(),
    );
  }
  const agent = new Agent({ keepAlive: true });
  let target = new URL(url ?? '');
  if (transport === 'sse') {
    const [stream] = (await once(request(target, { agent }).end(), 'response')) as [IncomingMessage];
    read(stream);
    target = new URL(await new Promise<string>((resolve) => (onEndpoint = resolve)), target);
  }
  const post = (text: string): unknown =>
    request(target, { agent, method: 'POST' }, read)
      .on('error', () => undefined)
      .end(text);
  return client(post, () => agent.destroy());
}
