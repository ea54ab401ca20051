import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, sonde } from '../../e2e/support/servers.ts';
import { readPage, tableUnder } from '../../e2e/support/docs.ts';

const REFERENCE = 'docs/commands.md';

const flagsIn = (text) => text.match(/--[a-z][a-z-]*/g) ?? [];
const targetFlags = tableUnder(REFERENCE, 'Targets').flatMap(([flags]) => flagsIn(flags));
const rows = tableUnder(REFERENCE, 'Verbs').map(([usage, , flags]) => ({
  verb: /[a-z]+(?: [a-z]+)?/.exec(usage)[0],
  flags: [...flagsIn(flags), ...(usage.includes('TARGET') ? targetFlags : [])],
}));

const help = async (...verb) => (await sonde([...verb, '--help'])).stdout;

async function verbsUnder(...parent) {
  const listed = (await help(...parent)).split('Commands:')[1].match(/(?<=^ {2})[a-z]+/gm);
  return listed.filter((verb) => verb !== 'help').map((verb) => [...parent, verb].join(' '));
}

/** Each first group of `pattern` in the source, apart from tests. */
function namedInSource(pattern) {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' });
  const sources = files.filter((file) => /(?<!\.test)\.ts$/.test(file)).map((file) => readPage(join('src', file)));
  const names = sources.flatMap((source) => [...source.matchAll(pattern)].map(([, name]) => name));
  expect(names).not.toEqual([]);
  return names;
}

test('the reference has the verbs that --help has', async () => {
  const verbs = [...(await verbsUnder()).filter((verb) => verb !== 'registry'), ...(await verbsUnder('registry'))];
  expect(rows.map(({ verb }) => verb).toSorted()).toEqual(verbs.toSorted());
});

test.each(rows)('the reference has the flags that $verb --help has', async ({ verb, flags }) => {
  const listed = (await help(...verb.split(' '))).match(/(?<=^ {2})--[a-z-]+/gm) ?? [];
  expect(flags.toSorted()).toEqual(listed.toSorted());
});

test("the reference has each of Sonde's environment variables", () => {
  const names = namedInSource(/env(?:\.|\(')(SONDE_[A-Z_]+)/g);
  expect(names.filter((name) => !readPage(REFERENCE).includes(`\`${name}\``))).toEqual([]);
});

test('the table of formats has all that is in the data folder', () => {
  const names = namedInSource(/dataPath\('([^']+)'/g);
  expect(names.filter((name) => !new RegExp(`\`${name}/?\``).test(readPage('docs/formats.md')))).toEqual([]);
});

test('the guide for contributors has each npm script', () => {
  const scripts = Object.keys(JSON.parse(readPage('package.json')).scripts).filter((name) => name !== 'prepare');
  expect(scripts.filter((name) => !readPage('docs/contributing.md').includes(` ${name}\``))).toEqual([]);
});
