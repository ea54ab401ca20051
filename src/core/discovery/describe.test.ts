import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parametersOf } from './parameters.ts';
import { whenToUse } from './when-to-use.ts';

test.each([
  [
    { name: 'get-sum', description: 'Returns the sum of two numbers' },
    'Use when you need to get the sum of two numbers.',
  ],
  [
    { name: 'put', description: 'Creates or updates a file, e.g. README. Slow.' },
    'Use when you need to create or update a file, e.g. README.',
  ],
  [
    { name: 'find', description: 'Recursively search\n  a folder.\n\nArgs: x', annotations: { readOnlyHint: true } },
    'Use when you need to recursively search a folder; it only reads.',
  ],
  [{ name: 'x', description: 'A ledger. Use this tool when money moves.' }, 'Use this tool when money moves.'],
  [{ name: 'github_list_issues' }, 'Use when you need to list issues in github.'],
  [
    { name: 'deleteHTTPRoute' },
    'Use when you need to delete http route; its name suggests that it destroys data, so confirm first.',
  ],
  [
    { name: 'weather', description: 'Current conditions', annotations: { openWorldHint: true } },
    'Use for weather: current conditions; it reaches outside services.',
  ],
  [
    { name: 'tidy', annotations: { destructiveHint: true } },
    'Use for tidy; it can delete or overwrite data, so confirm first.',
  ],
])('whenToUse of %j', (tool, sentence) => {
  expect(whenToUse(tool)).toBe(sentence);
});

test('parameters see through refs, allOf and unions', () => {
  const schema = {
    $defs: {
      Id: { type: 'integer', description: 'Its number' },
      Node: { properties: { next: { $ref: '#/$defs/Node' } } },
    },
    allOf: [{ properties: { id: { $ref: '#/$defs/Id' } }, required: ['id'] }],
    properties: {
      parent: { anyOf: [{ $ref: '#/$defs/Id' }, { type: 'null' }] },
      tree: { $ref: '#/$defs/Node' },
      mode: { enum: ['a', 1] },
    },
    oneOf: [{ properties: { path: { type: 'string' } }, required: ['path'] }, { properties: { blob: true } }],
  };
  expect(Object.fromEntries(parametersOf(schema).map(({ name, ...rest }) => [name, Object.values(rest)]))).toEqual({
    id: ['integer', 'Its number', true],
    parent: ['integer | null', 'Its number', false],
    tree: ['object', '', false],
    mode: ['string | number', '', false],
    path: ['string', '', false],
    blob: ['any', '', false],
  });
});

test('any tool, however malformed, gets a sentence and a list', () => {
  const json = fc.jsonValue();
  fc.assert(
    fc.property(fc.record({ name: json, description: json, annotations: json }), json, (tool, properties) => {
      expect(whenToUse(tool)).toMatch(/^Use .*\.$/is);
      expect(parametersOf({ properties, required: properties })).toBeInstanceOf(Array);
    }),
  );
});
