// What the running app holds.
import { readdirSync, readFileSync } from 'node:fs';
import type { App } from './app.ts';

/** Sends one command of the inspector protocol to the engine's thread. It gives nothing if the thread ends first. */
export function inspectEngine(app: App, method: string, params = {}) {
  return app.electron.evaluate(
    async (_, message) => {
      const session = new (process.getBuiltinModule('inspector').Session)();
      session.connect();
      const sessionId = await new Promise<string>((resolve) => {
        session.on('NodeWorker.attachedToWorker', ({ params: worker }) => {
          if (worker.workerInfo.url.endsWith('engine.js')) resolve(worker.sessionId);
        });
        session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
      });
      const result = await new Promise<{ usedSize?: number }>((resolve) => {
        session.once('NodeWorker.receivedMessageFromWorker', (event) =>
          resolve(JSON.parse(event.params.message).result),
        );
        session.once('NodeWorker.detachedFromWorker', () => resolve({}));
        session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
      });
      session.disconnect();
      return result;
    },
    JSON.stringify({ id: 1, method, params }),
  );
}

/** The heaps after a full collection, in MB, and the open files where the system lists them. */
export async function held(app: App) {
  await inspectEngine(app, 'HeapProfiler.collectGarbage');
  const { usedSize: engine } = await inspectEngine(app, 'Runtime.getHeapUsage');
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize: page } = await devtools.send('Runtime.getHeapUsage');
  const files = process.platform === 'linux' ? readdirSync(`/proc/${app.electron.process().pid}/fd`).length : 0;
  return { engine: engine / 1e6, page: page / 1e6, files };
}

/** The peak of the largest process, which is the engine's unless the page outgrows it. */
export async function peakMemoryMb(app: App) {
  const metrics = await app.electron.evaluate(({ app: electron }) => electron.getAppMetrics());
  const linuxPeak = (pid: number) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return (
    Math.max(
      ...metrics.map(({ pid, memory }) => (process.platform === 'linux' ? linuxPeak(pid) : memory.peakWorkingSetSize)),
    ) / 1000
  );
}
