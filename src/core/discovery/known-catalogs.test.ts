import { cpSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath } from '#core/paths.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { KnownCatalogs } from './known-catalogs.ts';

const servers = [
  { id: 'a', name: 'library' },
  { id: 'b', name: 'shop' },
];
const list = (...keys) => ({
  pages: 1,
  entries: keys.map((key) => ({ key, value: { name: key, description: 'Uses ?token=0123456789' } })),
});

test('searches stored and fresh catalogs together, without secrets', () => {
  cpSync(new URL('fixtures/catalog-version-1.json', import.meta.url), dataPath('catalogs/a.json'));
  const known = new KnownCatalogs(expect.unreachable);
  const keys = (query) => known.search(query, servers, 10).map(({ key }) => key);
  known.remember(
    'b',
    { tools: list('findBookstores', 'get', 'get_all'), prompts: list('review_book') },
    new Redactor(),
  );
  expect(keys('find book')).toEqual(['find_books', 'findBookstores']);
  expect(keys('shop book')).toEqual(['review_book', 'findBookstores']);
  expect([keys('catal'), keys('get'), keys('0123456789')]).toEqual([['find_books'], ['get', 'get_all'], []]);

  known.remember('b', { tools: { ...list(), problem: {} } }, new Redactor());
  expect(keys('shop book')).toEqual(['findBookstores']);
  known.keepOnly(['b']);
  expect(['a', 'b'].map((id) => existsSync(dataPath(`catalogs/${id}.json`)))).toEqual([false, true]);
});
