import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseInterval } from '#shared/doctor/monitor.ts';
import { dataPath } from '../../paths.ts';
import { writePrivateFile } from '../../stored-file.ts';
import { tool } from '../fixtures/catalogs.ts';
import { patientSpec } from '../fixtures/patients.ts';
import { HistoryFile, historyKey } from './history.ts';
import { fingerprint, scheduleFile } from './schedule.ts';
import { watchServer } from './watch.ts';

const fail = (problem) => expect.unreachable(problem.message);
const pathOf = (spec) => dataPath('monitor', `${historyKey(spec)}.jsonl`);

/** Probes once in each state, and gives the alerts of each round. */
async function eventsThrough(spec, states) {
  const events = [];
  const enter = (state) => state && writeFileSync(spec.args[2], JSON.stringify(state));
  enter(states[0]);
  const onSample = (_, alerts) => enter(states[events.push(alerts.map(({ event }) => event).join(' '))]);
  await watchServer(spec, { everyMs: 0, rounds: states.length, onSample, onProblem: fail });
  return events;
}

test('alerts once for each change, also across a restart', async () => {
  const spec = patientSpec();
  const [down, noisy] = [{ ailments: ['refuses-handshake'] }, { ailments: ['noisy'] }];
  expect(await eventsThrough(spec, [{}, {}, down, down])).toEqual(['', '', 'down', '']);
  expect(await eventsThrough(spec, [down, noisy, noisy, {}])).toEqual(['', 'recovered score-dropped', '', '']);
  const changed = { tools: [tool({ name: 'ebb' })] };
  expect(await eventsThrough(spec, [changed, changed, { ailments: ['list-error'] }, changed])).toEqual([
    'catalog-changed',
    '',
    'down',
    'recovered',
  ]);
  const { samples, alerts } = new HistoryFile(historyKey(spec)).read();
  expect(samples.map(({ score }) => score)).toEqual([100, 100, 0, 0, 0, 85, 85, 100, 100, 100, 0, 100]);
  expect(alerts[3].changes[0]).toMatchObject({ breaking: true, subject: 'tide' });
});

test('a hung server holds up no other, and stops when told to', async () => {
  const stop = new AbortController();
  const options = { everyMs: 0, timeoutMs: 600_000, signal: stop.signal, onProblem: fail };
  const seen = [];
  const hung = watchServer(patientSpec({ ailments: ['hang'] }), { ...options, onSample: () => seen.push('hung') });
  await watchServer(patientSpec(), { ...options, rounds: 3, onSample: () => seen.push('sound') });
  stop.abort();
  await hung;
  expect(seen).toEqual(['sound', 'sound', 'sound']);
});

test('the stored sample opens, and its unfinished line spoils nothing', async () => {
  const spec = patientSpec();
  writePrivateFile(pathOf(spec), readFileSync(`${import.meta.dirname}/fixtures/history-v1.jsonl`, 'utf8'));
  expect(await eventsThrough(spec, [{}])).toEqual(['recovered']);
  expect(new HistoryFile(historyKey(spec)).read().samples.map(({ up }) => up)).toEqual([true, false, true]);
});

test('a newer history is refused and left alone', async () => {
  const spec = patientSpec();
  writePrivateFile(pathOf(spec), '{"version":2}');
  await expect(eventsThrough(spec, [{}])).rejects.toThrow('newer version');
  expect(readFileSync(pathOf(spec), 'utf8')).toBe('{"version":2}');
});

test('a full history loses its older half', () => {
  const spec = patientSpec();
  const history = new HistoryFile(historyKey(spec));
  for (let time = 0; time < 300; time++) history.append({ time, problem: 'x'.repeat(10_000) }, []);
  expect(statSync(pathOf(spec)).size).toBeLessThan(2_100_000);
  expect(history.read().samples.at(-1).time).toBe(299);
});

test('a renewed secret keeps the history, and another command starts a new one', () => {
  const keyFor = (...args) => historyKey({ ...patientSpec(), args });
  expect(keyFor('--token', 'first-secret')).toBe(keyFor('--token', 'second-secret'));
  expect(keyFor('a.js')).not.toBe(keyFor('b.js'));
});

test('intervals', () => {
  expect(['60s', '5m', '1.5h', '250ms', '30', '0s', '25h', 'soon'].map(parseInterval)).toEqual([
    60_000,
    300_000,
    5_400_000,
    250,
    30_000,
    undefined,
    undefined,
    undefined,
  ]);
});

test('the stored schedule opens', () => {
  writePrivateFile(scheduleFile().path, readFileSync(`${import.meta.dirname}/fixtures/monitors-v1.json`, 'utf8'));
  expect(scheduleFile().read()).toEqual({
    monitors: { s1a2b3c4d: { everyMs: 60_000, fingerprint: '0f' } },
    notify: false,
  });
});

test('the fingerprint follows what is run, and not what it is called', () => {
  const spec = { ...patientSpec(), env: { A: '1', B: '2' } };
  const isSame = (changes) => fingerprint({ ...spec, ...changes }) === fingerprint(spec);
  expect([{ name: 'other' }, { env: { B: '2', A: '1' } }].map(isSame)).toEqual([true, true]);
  expect([{ args: [] }, { cwd: '/' }, { env: { NODE_OPTIONS: '-r x' } }].map(isSame)).toEqual([false, false, false]);
});
