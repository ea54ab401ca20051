import { expect, test } from 'vitest';
import { serve } from '../../../e2e/support/http.ts';
import { validateValue } from './validate.ts';

const check = (schema, value) => validateValue(JSON.stringify(schema), JSON.stringify(value));
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';

test('names each violation by its pointer', async () => {
  const schema = { properties: { id: { type: 'integer' }, tide: { enum: ['ebb'] } }, additionalProperties: false };
  expect(await check(schema, { id: 1 })).toEqual({ valid: true });
  expect(await check(schema, { id: 'x', tide: 'low', stray: 1 })).toEqual({
    valid: false,
    errors: [
      { pointer: '', message: 'must NOT have additional properties: "stray"' },
      { pointer: '/id', message: 'must be integer' },
      { pointer: '/tide', message: 'must be equal to one of the allowed values: ["ebb"]' },
    ],
  });
});

test.each([
  ['2020-12 by default', { prefixItems: [{ type: 'string' }] }, [1], false],
  ['draft-07 has no prefixItems', { $schema: DRAFT_7, prefixItems: [{ type: 'string' }] }, [1], true],
  ['a draft-07 tuple', { $schema: DRAFT_7, items: [{ type: 'string' }] }, [1], false],
  ['a format', { format: 'date' }, 'friday', false],
  ['an unknown format', { format: 'isbn' }, 'x', true],
  ['a Python escape', { pattern: '^a\\_b$' }, 'a_b', true],
  ['a decimal multiple', { multipleOf: 0.1 }, 0.3, true],
  ['an inherited name', { required: ['toString'] }, {}, false],
  ['$async', { $async: true, type: 'string' }, 1, false],
])('%s', async (_, schema, value, valid) => {
  expect(await check(schema, value)).toMatchObject({ valid });
});

test('a catastrophic pattern is stopped, and the check behind it still runs', async () => {
  const [slow, next] = await Promise.all([check({ pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`), check({}, 1)]);
  expect(slow).toMatchObject({ problem: { code: 'schema-too-slow' } });
  expect(next).toEqual({ valid: true });
});

test('endless recursion is a problem of the schema', async () => {
  expect(await check({ allOf: [{ $ref: '#' }] }, 1)).toMatchObject({
    problem: { message: expect.stringContaining('without end') },
  });
});

test('a remote $ref is not fetched', async () => {
  let requests = 0;
  const server = await serve((_, response) => response.end(String(++requests)));
  const result = await check({ $ref: `${server.origin}/schema` }, 1);
  server.stop();
  expect(result).toMatchObject({ problem: { code: 'schema-unusable' } });
  expect(requests).toBe(0);
});
