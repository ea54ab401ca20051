import type { ChildProcess } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { type Outcome, type PaintTiming, timeToPaint } from '../page-timing.ts';

/** An inspector, opened on a config with one server. Sonde and its peer are driven through this alike. */
export interface Subject {
  page: Page;
  launchMs: number;
  /** Above the same browser engine with an empty page, and without the server. */
  memoryMiB(): number;
  connect(firstTool: string): Promise<PaintTiming>;
  choose(tool: string, fields: Record<string, string>): Promise<void>;
  run(resultText: string): Promise<PaintTiming>;
  filter: Locator;
  close(): Promise<void>;
}

export const settle = (): Promise<void> => delay(700);

/** The target is found first, so that the search for it is not timed. */
export async function timeClick(target: Locator, outcome: Outcome): Promise<PaintTiming> {
  await target.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  return timeToPaint(target.page(), outcome, () => target.page().mouse.click(x + width / 2, y + height / 2));
}

/** Resolves with the first match in a child's output. */
export function outputOf(child: ChildProcess, pattern: RegExp): Promise<string> {
  let output = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on('data', (chunk: Buffer) => {
        const found = pattern.exec((output = output.slice(-4000) + chunk.toString()));
        if (found) resolve(found[0]);
      });
    }
    child.once('exit', () => reject(new Error(`It ended before printing ${pattern}:\n${output}`)));
  });
}

function readProc(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The summed PSS of a process tree, leaving out test servers. It needs Linux. */
export function treeMemoryMiB(root = 0): number {
  if (process.platform !== 'linux') return Number.NaN;
  const parents = readdirSync('/proc')
    .filter(Number)
    .map((pid) => [Number(pid), Number(readProc(pid, 'stat').split(') ').at(-1)?.split(' ')[1])]);
  const tree = new Set([root]);
  for (const member of tree) for (const [pid = 0, parent] of parents) if (parent === member) tree.add(pid);
  const own = [...tree].filter((pid) => !readProc(pid, 'cmdline').includes('e2e/servers'));
  return (
    own.reduce((sum, pid) => sum + Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0), 0) / 1024
  );
}
