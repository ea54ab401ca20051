import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../e2e/support/servers.ts';
import { PAGES, proseOf } from '../../e2e/support/docs.ts';

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);

const anchorsOf = (file) =>
  matches(proseOf(file), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page) =>
  matches(proseOf(page), /(?:\]\(|\bsrc(?:set)?=")(?!\w+:)([^)"\s]+)/g).map((link) => {
    const [path, anchor] = link.split('#');
    return { link, anchor, file: path ? resolve(ROOT, dirname(page), path) : join(ROOT, page) };
  });

test.each(PAGES)('the links, images and source paths in %s lead somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
  const paths = matches(proseOf(page), /`((?:src|e2e|scripts|bench)\/[a-z][\w./-]*)`/g);
  expect(paths.filter((path) => !path.includes('NAME') && !existsSync(join(ROOT, path)))).toEqual([]);
});

test('every image is shown on a page', () => {
  const linked = PAGES.flatMap(linksOf).map(({ file }) => file);
  const folder = join(ROOT, 'docs/images');
  expect(readdirSync(folder).filter((name) => !linked.includes(join(folder, name)))).toEqual([]);
});
