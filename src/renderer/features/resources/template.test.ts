import fc from 'fast-check';
import { expect, it } from 'vitest';
import { expandTemplate, variablesOf } from './template.ts';

it.each([
  ['db://{table}/{id}', { table: 'a b/c', id: '007' }, 'db://a%20b%2Fc/007'],
  ['file:///{+path}', { path: 'a/b c.txt' }, 'file:///a/b%20c.txt'],
  ['s://x{?q,page}', { q: 'é', page: '' }, 's://x?q=%C3%A9'],
  ['s://x{/parts*}{;v:2}', { parts: 'a,b', v: '1234' }, 's://x/a/b;v=12'],
  ['s://{a}/{+b}', { a: '{{user}} x', b: '${secret:db/KEY}' }, 's://{{user}}%20x/${secret:db/KEY}'],
  ['s://{constructor}', {}, 's://'],
])('expands %s', (template, values, uri) => {
  expect(expandTemplate(template, new Map(Object.entries(values)))).toBe(uri);
});

it('names each variable once', () => {
  expect(variablesOf('s://{a}/{a}{?b,c*}').map(({ name }) => name)).toEqual(['a', 'b', 'c']);
});

it('keeps any value recoverable, and takes any template', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (value, template) => {
      expect(decodeURIComponent(expandTemplate('{v}', new Map([['v', value]])))).toBe(value);
      expect(expandTemplate(template, new Map())).toBeTypeOf('string');
    }),
  );
});
