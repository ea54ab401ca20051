import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { snapshotOf, tool } from '../fixtures/catalogs.ts';
import { diffSnapshots } from './diff.ts';

// The universe is small, so that schemas and values meet often.
const NAMES = ['a', 'b', 'c'];
const SCALARS = [null, true, false, -1, 0, 1, 2, 3, 0.5, 1.5, '', 'a', 'ab', 'b', 'abc'];
const small = fc.integer({ min: 0, max: 3 });
const some = (fields, requiredKeys = ['type']) => fc.record(fields, { requiredKeys, noNullPrototype: true });

const { schema } = fc.letrec((tie) => {
  const inner = tie('schema');
  const several = fc.array(inner, { minLength: 1, maxLength: 3 });
  return {
    schema: fc.oneof(
      { maxDepth: 3, depthSize: 'small' },
      some({
        type: fc.constantFrom('integer', 'number'),
        minimum: small,
        exclusiveMaximum: small,
        multipleOf: fc.constantFrom(1, 2),
      }),
      some({ type: fc.constant('string'), minLength: small, maxLength: small, pattern: fc.constantFrom('^a', 'b') }),
      some({ type: fc.subarray(['string', 'null', 'boolean', 'number', 'array'], { minLength: 1 }) }),
      some({ enum: fc.subarray(SCALARS, { minLength: 1 }) }, ['enum']),
      fc.constant({ $ref: '#/$defs/shared' }),
      some({
        type: fc.constant('array'),
        items: inner,
        prefixItems: several,
        maxItems: small,
        uniqueItems: fc.boolean(),
      }),
      // Each object says what it does with other properties, so that any valid value is one that a caller may send.
      some(
        {
          type: fc.constant('object'),
          properties: fc.dictionary(fc.constantFrom(...NAMES), inner, { noNullPrototype: true }),
          required: fc.subarray(NAMES, { maxLength: 1 }),
          additionalProperties: fc.oneof(fc.boolean(), inner),
        },
        ['type', 'properties', 'additionalProperties'],
      ),
      fc.tuple(fc.constantFrom('anyOf', 'oneOf', 'allOf'), several).map(([keyword, list]) => ({ [keyword]: list })),
      some({ not: inner }, ['not']),
      fc
        .array(fc.constantFrom(...SCALARS), { minLength: 1, maxLength: 3 })
        .map((values) => ({ oneOf: values.map((each) => ({ const: each })) })),
    ),
  };
});

function slotsOf(node) {
  if (typeof node !== 'object' || node === null) return [];
  return Object.keys(node).flatMap((key) => [[node, key], ...slotsOf(node[key])]);
}

/** Drops a keyword, moves a number, swaps a union's kind, or widens or replaces a subschema. */
function mutated(original, pick, way, other) {
  const copy = structuredClone(original);
  const slots = slotsOf(copy);
  const [parent, key] = slots[pick % slots.length];
  const value = parent[key];
  if (typeof value === 'number' && key !== 'multipleOf') parent[key] = Math.abs(value + (way % 2 ? 1 : -1));
  else if (key === 'anyOf' || key === 'oneOf') {
    delete parent[key];
    parent[key === 'anyOf' ? 'oneOf' : 'anyOf'] = way % 2 ? [...value, other] : value;
  } else if (typeof value === 'object' && value && !Array.isArray(value) && key !== 'properties') {
    parent[key] = [other, { anyOf: [value, other] }, { oneOf: [value, other] }, { allOf: [value, other] }][way % 4];
  } else if (Array.isArray(value) && value.length > 1) value.splice(way % value.length, 1);
  else if (!Array.isArray(parent) && !['a', 'additionalProperties'].includes(key)) delete parent[key];
  return copy;
}

const value = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...SCALARS),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...NAMES, 'z'), tie('value'), { maxKeys: 2, noNullPrototype: true }),
  ),
})).value;
const VALUES = [...SCALARS, ...fc.sample(value, 600)];

const rootOf = ({ a }, shared) => ({
  type: 'object',
  properties: { a },
  additionalProperties: false,
  $defs: { shared },
});
const SHARED = { anyOf: [{ type: 'integer' }, { type: 'array', items: { $ref: '#/$defs/shared' } }] };

test.each(['inputSchema', 'outputSchema'])('where a changed %s is not breaking, valid values stay valid', (field) => {
  const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
  let witnessed = 0;
  const property = fc.property(schema, fc.nat(), fc.nat(), schema, (a, pick, way, other) => {
    const [before, after] = [{ a }, mutated({ a }, pick, way, other)].map((holder) => rootOf(holder, SHARED));
    const changes = diffSnapshots(...[before, after].map((root) => snapshotOf({ tools: [tool({ [field]: root })] })));
    if (changes.some(({ breaking }) => breaking)) return;
    // An output may gain fields, which the old schema could not know of.
    if (field === 'outputSchema' && changes.some(({ message }) => /is new|other properties/.test(message))) return;
    const [narrow, wide] = (field === 'inputSchema' ? [before, after] : [after, before]).map((root) =>
      ajv.compile(root),
    );
    const valid = VALUES.filter((each) => narrow({ a: each }));
    if (valid.length > 0 && changes.length > 0) witnessed++;
    expect(valid.filter((each) => !wide({ a: each }))).toEqual([]);
  });
  fc.assert(property, { numRuns: 1000 });
  expect(witnessed).toBeGreaterThan(25);
});
