import { mkdirSync, readdirSync, readFileSync, realpathSync, utimesSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { dataPath } from './paths.ts';
import { keepCopy, pruneCopies, throughLink } from './program-copies.ts';

const keep = (version) => keepCopy('runtime', version, (folder) => writeFile(join(folder, 'version'), version));
const stored = () => readdirSync(dataPath('programs')).toSorted();
const asAfterReboot = () => stored().forEach((name) => utimesSync(dataPath('programs', name), 0, 0));

test('a path in a config outlives every copy, and a copy goes once nothing can be running from it', async () => {
  const inConfig = join(await keep('1'), 'version');
  const first = realpathSync(inConfig);
  mkdirSync(dataPath('programs', 'runtime@0123456789ab.77.partial'));
  mkdirSync(dataPath('programs', 'theirs'));
  asAfterReboot();

  const link = await keep('2');
  expect([readFileSync(inConfig, 'utf8'), readFileSync(first, 'utf8')]).toEqual(['2', '1']);
  expect(realpathSync(throughLink(first))).toBe(realpathSync(inConfig));

  asAfterReboot();
  await pruneCopies();
  expect(stored()).toEqual(['runtime', basename(realpathSync(link)), 'theirs']);
  expect(readFileSync(inConfig, 'utf8')).toBe('2');
});
