// npm run bench [-- SUITE... --peer]
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Suite, TABLE_HEAD, tableRow } from './measure.ts';

const all = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.ts'));
const wanted = process.argv.slice(2).filter((arg) => !arg.startsWith('--'));
const unknown = wanted.find((name) => !all.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". The suites are ${all.join(', ')}.`);

for (const name of wanted.length > 0 ? wanted : all) {
  const { suite } = (await import(`./suites/${name}.ts`)) as { suite: Suite };
  console.log(`\n### ${name}\n\n${TABLE_HEAD}\n${(await suite()).map(tableRow).join('\n')}`);
}
