// npm run conformance [-- FILTER]    Runs the official client scenarios. A filter also shows each one's output.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { parse } from 'yaml';
import { findElectron } from './electron-runtime.ts';
import { fail } from './run.ts';
import { ensureLibraries } from './system-packages.ts';

interface Run {
  scenario: string;
  revision: string;
  isRequired: boolean;
}

interface Check {
  name: string;
  status: string;
  description: string;
  errorMessage?: string;
}

const SUITE = 'node_modules/@modelcontextprotocol/conformance';
const REQUIRED_REVISIONS = ['2025-11-25', '2026-07-28'];
/** A scenario that is not required may fail only if this page gives the reason. */
const DOCS = 'docs/remote-servers.md';
/** It measures a delay, so it runs with the machine to itself. */
const TIMED = 'sse-retry';

const [filter = ''] = process.argv.slice(2);
// The suite needs Node 22, which Electron brings. The driver runs on the Node that runs the command.
const { executable } = findElectron();
ensureLibraries(executable);

function suite(args: string[]): Promise<{ ok: boolean; stdout: string; stderr: string }> {
  const home = mkdtempSync(join(tmpdir(), 'sonde-conformance-'));
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', SONDE_HOME: home, NO_COLOR: '1' };
  const command = ['--import', './scripts/conformance/preload.mjs', `${SUITE}/dist/index.js`, ...args];
  return new Promise((resolve) =>
    execFile(executable, command, { env, maxBuffer: Infinity, timeout: 120_000 }, (error, stdout, stderr) => {
      rmSync(home, { recursive: true });
      resolve({ ok: !error, stdout, stderr });
    }),
  );
}

/** Each required scenario at each revision that requires it, and every other at the newest revision that has it. */
async function plan(): Promise<Run[]> {
  const required = REQUIRED_REVISIONS.flatMap((revision) => {
    const { client }: { client: string[] } = parse(readFileSync(`${SUITE}/requirements/${revision}.yaml`, 'utf8'));
    return client.map((scenario) => ({ scenario, revision, isRequired: true }));
  });
  const listing = await suite(['list', '--client']);
  if (!listing.ok) fail(listing.stderr);
  const others = [...listing.stdout.matchAll(/^ +- (\S+) \[.*?([\d-]{10})?\]$/gm)]
    .map(([, scenario = '', revision = '2026-07-28']) => ({ scenario, revision, isRequired: false }))
    .filter(({ scenario }) => !required.some((run) => run.scenario === scenario));
  return [...required, ...others].filter(({ scenario }) => scenario.includes(filter));
}

async function judge({ scenario, revision, isRequired }: Run): Promise<{ passed: boolean; isExpected: boolean }> {
  const driver = 'node --import tsx scripts/conformance/driver.ts';
  const flags = ['--scenario', scenario, '--spec-version', revision, '--force', '--verbose', '--timeout', '60000'];
  const { ok, stdout, stderr } = await suite(['client', '--command', driver, ...flags]);
  const checks: Check[] = JSON.parse(/^\[$.*^\]$/ms.exec(stdout)?.[0] ?? '[]');
  const successes = checks.filter(({ status }) => status === 'SUCCESS').length;
  const passed = ok && successes > 0;
  const isListed = !isRequired && readFileSync(DOCS, 'utf8').includes(`\`${scenario}\``);
  const isExpected = passed !== isListed;
  const listing = isListed ? `, ${passed ? 'but' : 'as'} listed in ${DOCS}` : '';
  console.log(`${passed ? 'pass' : 'FAIL'}  ${revision}  ${scenario}: ${successes} checks passed${listing}`);
  if (filter || !isExpected) console.log(stderr.replace(/^/gm, '      '));
  return { passed, isExpected };
}

const runs = await plan();
if (runs.length === 0) fail(`No scenario matches "${filter}".`);
const limit = pLimit(availableParallelism());
const verdicts = new Map<Run, Awaited<ReturnType<typeof judge>>>();
for (const batch of [
  runs.filter(({ scenario }) => scenario !== TIMED),
  runs.filter(({ scenario }) => scenario === TIMED),
])
  await limit.map(batch, async (run) => verdicts.set(run, await judge(run)));

const tally = (some: Run[]): string => `${some.filter((run) => verdicts.get(run)?.passed).length}/${some.length}`;
const requiredAt = (revision: string): Run[] => runs.filter((run) => run.isRequired && run.revision === revision);
const parts = REQUIRED_REVISIONS.map((revision) => `${tally(requiredAt(revision))} required for ${revision}`);
console.log(`Passed ${parts.join(', ')}, and ${tally(runs.filter(({ isRequired }) => !isRequired))} others`);
process.exitCode = [...verdicts.values()].every(({ isExpected }) => isExpected) ? 0 : 1;
