import { type MessagePort, parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { z } from 'zod';
import type { Answer, Channel } from '#shared/contract/index.ts';
import { problemOf } from '#shared/problem.ts';
import type { EngineThread, Host } from '../thread-contract.ts';
import { Engine } from './engine.ts';

type AnyChannels = Record<string, Channel<unknown, unknown>>;
type Factory = (engine: Engine) => Record<string, (input: unknown) => unknown>;

// A service and its contract share a name, and load on first use.
const contracts = import.meta.glob<AnyChannels>(['../../shared/contract/*.ts', '!**/index.ts', '!**/*.test.ts'], {
  import: 'channels',
});
const services = import.meta.glob<Factory>(['./services/*.ts', '!**/*.test.ts'], {
  import: 'service',
});

function load(service: string): Promise<[AnyChannels | undefined, Factory | undefined]> {
  return Promise.all([contracts[`../../shared/contract/${service}.ts`]?.(), services[`./services/${service}.ts`]?.()]);
}

const FIRST_VIEW_SERVICES = new Set(['app', 'servers', 'calls', 'traffic']);

async function handle(service: string, method: string, inputJson: string | undefined): Promise<unknown> {
  if (!FIRST_VIEW_SERVICES.has(service)) await engine.drawn.promise;
  const [channels, factory] = await load(service);
  const channel = channels && Object.hasOwn(channels, method) ? channels[method] : undefined;
  if (!channel || !factory) throw new Error(`There is no channel ${service}.${method}`);
  const input = channel.input.safeParse(inputJson && JSON.parse(inputJson));
  if (!input.success) throw new Error(`Bad input for ${service}.${method}: ${z.prettifyError(input.error)}`);
  return engine.part(factory)[method]?.(input.data);
}

const thread: EngineThread = {
  async invoke(service, method, inputJson) {
    const answer: Answer = await handle(service, method, inputJson).then(
      (result) => ({ result }),
      (error: unknown) => ({ problem: engine.redactor.redactValue(problemOf(error)) }),
    );
    return JSON.stringify(answer);
  },
  launch: (launch) => engine.inbox.addLaunch(launch),
  report: (problem) => engine.inbox.addProblem(problem),
  shutDown: () => engine.shutDown(),
};

const port = parentPort as MessagePort;
const engine = new Engine(
  createBirpc<Host, EngineThread>(thread, {
    post: (message) => port.postMessage(message),
    on: (listener) => void port.on('message', listener),
    eventNames: ['emit'],
    timeout: -1,
  }),
);

// These load while the window does.
for (const service of FIRST_VIEW_SERVICES) void load(service);

// One fault must not take every connection down with it.
process.on('uncaughtException', (error) => engine.report(error));
process.on('unhandledRejection', (error) => engine.report(error));
