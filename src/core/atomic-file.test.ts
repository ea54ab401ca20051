import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../e2e/support/servers.ts';
import { removeUnfinishedWrites, writeAtomically } from './atomic-file.ts';
import { dataPath } from './paths.ts';

function oldFile() {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'mcp.json'), 'old', { mode: 0o640 });
  return { folder, file: join(folder, 'mcp.json') };
}

/** Writes in another process, after a line of shell and a line of script. */
function writeApart(file, { shell = ':', script = '' }) {
  const source = `const { writeAtomically } = await import(${JSON.stringify(import.meta.dirname + '/atomic-file.ts')});
    ${script}; writeAtomically(${JSON.stringify(file)}, 'new'.repeat(1e6))`;
  const node = [process.execPath, '--import=tsx', '--input-type=module', '-e', source];
  return spawnSync('/bin/sh', ['-c', `${shell}; exec "$@"`, 'sh', ...node], { encoding: 'utf8' });
}

test.skipIf(process.platform === 'win32')('a file keeps its mode and its link', () => {
  const { folder, file } = oldFile();
  symlinkSync(file, join(folder, 'link'));
  writeAtomically(join(folder, 'link'), 'new');
  expect([readFileSync(file, 'utf8'), statSync(file).mode & 0o777]).toEqual(['new', 0o640]);
  expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
});

test.skipIf(process.platform === 'win32')('with room for only a part, the old file stays', () => {
  const { folder, file } = oldFile();
  expect(writeApart(file, { shell: 'ulimit -f 1000' }).stderr).toContain('EFBIG');
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['mcp.json'], 'old']);
});

test.skipIf(process.platform === 'win32')("what a killed writer left is removed, and nobody else's file is", () => {
  const { folder, file } = oldFile();
  const theirs = ['mcp.json', 'mcp.json.20260101', 'mcp.json.tmp'];
  for (const name of theirs.slice(1)) writeFileSync(join(folder, name), '');
  const script = `fs.renameSync = () => process.kill(process.pid, 'SIGKILL');
    (await import('node:module')).syncBuiltinESMExports()`;
  expect(writeApart(file, { script }).signal).toBe('SIGKILL');
  expect(readdirSync(folder)).toHaveLength(theirs.length + 1);
  removeUnfinishedWrites();
  expect(readdirSync(folder).toSorted()).toEqual(theirs);
  expect(readdirSync(dataPath())).toEqual([]);
});
