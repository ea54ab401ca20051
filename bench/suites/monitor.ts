import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { homeEnv, ROOT, scratchFolder, startHttpServer } from '../../e2e/support/servers.ts';
import type { Suite } from '../measure.ts';

const [SERVERS, ROUNDS] = [200, 50];
const CHECKED_ROUNDS = [10, 30, 50];

/** Loaded into the command, to tell its memory after a full collection whenever it is asked. */
const MEMORY_REPORTER = `process.on('message', () => { gc(); process.send(process.memoryUsage()); }); process.channel.unref();`;

/** The real command, against 200 URLs of one server process on loopback. */
export const suite: Suite = async () => {
  const home = scratchFolder();
  const { url, stop } = await startHttpServer('patient', '--http');
  const entries = Array.from({ length: SERVERS }, (_, index) => [`server-${index}`, { url: `${url}/${index}` }]);
  const config = join(home, 'fleet.json');
  writeFileSync(config, JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
  const node = ['--expose-gc', '--import', `data:text/javascript,${encodeURIComponent(MEMORY_REPORTER)}`];
  const args = [join(ROOT, 'bin/sonde.mjs'), 'monitor', '--config', config, '--every', '100ms', '--samples', '--quiet'];
  const child = spawn(process.execPath, [...node, ...args], {
    env: { ...process.env, ...homeEnv(home) },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });

  const started = performance.now();
  const readings: NodeJS.MemoryUsage[] = [];
  let [probes, sound] = [0, 0];
  for await (const line of createInterface({ input: child.stdout as NodeJS.ReadableStream })) {
    const { event, score, text } = JSON.parse(line) as { event: string; score: number; text?: string };
    if (text) console.error(text);
    if (event !== 'probe') continue;
    probes++;
    if (score === 100) sound++;
    if (!CHECKED_ROUNDS.includes(probes / SERVERS)) continue;
    child.send('memory');
    if (readings.push((await once(child, 'message'))[0] as NodeJS.MemoryUsage) === CHECKED_ROUNDS.length) break;
  }
  const roundMs = (performance.now() - started) / ROUNDS;
  child.stdout?.resume();
  child.kill();
  await once(child, 'exit');
  stop();
  return [
    {
      work: `sonde monitor, one round of ${SERVERS} servers`,
      samples: [roundMs],
      note: `${sound} of ${probes} probes scored 100`,
    },
    ...readings.map(({ heapUsed, rss }, index) => ({
      work: `Its heap after round ${CHECKED_ROUNDS[index]}`,
      samples: [heapUsed / 1e6],
      unit: 'MB',
      note: `${Math.round(rss / 1e6)} MB resident; goal: flat`,
    })),
  ];
};
