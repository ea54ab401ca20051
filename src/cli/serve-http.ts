import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isLoopback } from '#core/discovery/publish/addresses.ts';
import { InputError, messageOf } from '#shared/problem.ts';

interface ServeOptions {
  host: string;
  port: number;
  /** The flag that chooses the port. */
  flag: string;
  /** The flag that admits a proxy, if there is one, and whether it was given. */
  proxy?: { flag: string; isTrusted: boolean };
}

export async function serveHttp(
  { host, port, flag, proxy }: ServeOptions,
  answer: RequestListener,
): Promise<{ origin: string; close(): void }> {
  // A web page can point a name of its own at 127.0.0.1, and would then count as a local caller.
  const localOnly = isLoopback(host) && !proxy?.isTrusted;
  const refusal = `Only local names are served.${proxy ? ` Behind a proxy, start with ${proxy.flag}.` : ''}\n`;
  const server = createServer((request, response) => {
    if (!localOnly || isLoopback((request.headers.host ?? '').replace(/:\d+$/, ''))) answer(request, response);
    else response.writeHead(403, { 'content-type': 'text/plain' }).end(refusal);
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const message = `Could not listen on ${host}, port ${port}: ${messageOf(error)}`;
    throw new InputError({
      code: 'cannot-listen',
      message,
      fix: `Choose another with ${flag}, or 0 for any free one.`,
    });
  });
  return {
    origin: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
