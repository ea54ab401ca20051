import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './servers.ts';

const CODE_BLOCK = /^ *```(\w*)\n([^]*?)^ *```/gm;

/** Every page of the manual, as a path from the root. */
export const PAGES = ['.', 'docs'].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith('.md') ? [join(folder, name)] : [])),
);

export const readPage = (page: string): string => readFileSync(resolve(ROOT, page), 'utf8');

export const proseOf = (page: string): string => readPage(page).replaceAll(CODE_BLOCK, '');

export function codeBlocks(page: string, ...languages: string[]): string[] {
  return [...readPage(page).matchAll(CODE_BLOCK)].flatMap(([, language = '', code = '']) =>
    languages.includes(language) ? [code] : [],
  );
}

/** The cells of the table rows under a heading, without the header. */
export function tableUnder(page: string, heading: string): string[][] {
  const [section = ''] = readPage(page).split(`# ${heading}\n`)[1]?.split(/^#/m) ?? [];
  const rows = section.split('\n').filter((line) => line.startsWith('|'));
  return rows.slice(2).map((row) => row.split('|').slice(1, -1));
}
