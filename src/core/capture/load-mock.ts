import { InputError } from '#shared/problem.ts';
import { ExchangeFinder, Replayer } from './exchanges.ts';
import { Mock } from './mock.ts';
import { readCapture } from './reader.ts';

/** `name` picks one server from a capture of several. `warn` hears of damaged lines and of requests with no recording. */
export async function loadMock(path: string, name: string | undefined, warn: (message: string) => void): Promise<Mock> {
  const [mock, replayer, finder] = [new Mock(warn), new Replayer(), new ExchangeFinder()];
  const servers = new Set<string>();
  let damaged = 0;
  for await (const batch of readCapture(path)) {
    damaged += batch.damaged;
    for (const captured of batch.frames) {
      if (captured.kind !== 'request' && captured.kind !== 'response') continue;
      for (const frame of replayer.replay(captured)) {
        const exchange = finder.add(captured.server, frame);
        if (exchange) servers.add(exchange.server);
        if (exchange && exchange.server === (name ?? exchange.server)) mock.add(exchange);
      }
    }
  }
  if (damaged > 0) warn(`Damaged lines of ${path} were left out: ${damaged}.`);
  if (servers.size === 0) {
    const message = `${path} holds no request with its answer, so there is nothing to serve.`;
    throw new InputError({ code: 'empty-capture', message, fix: 'Record again, and export with no filter set.' });
  }
  if (name === undefined ? servers.size > 1 : !servers.has(name)) {
    const message = name === undefined ? `${path} holds several servers.` : `${path} holds no server named ${name}.`;
    throw new InputError({ code: 'which-server', message, fix: `Pick one with --name: ${[...servers].join(', ')}.` });
  }
  return mock;
}
