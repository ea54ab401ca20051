import { expect, test } from 'vitest';
import { answerOf, assertionsFor } from '#shared/collections/save-as-test.ts';
import { checkAssertions } from './assertions.ts';

const OK = answerOf(
  String.raw`{"id":1,"result":{"content":[{"type":"text","text":"{\"n\":1.0,\"t\":\"{{x}}\"}"}],"structuredContent":{"id":9007199254740993,"books":[{"t":"Maps"},{"t":"a.b"}]}}}`,
);
const REFUSED = answerOf('{"id":1,"error":{"code":-32602,"message":"No such book"}}');
const scope = { variable: (name) => (name === 'title' ? '"a.b"' : undefined), fix: '' };
const SCHEMA = '{"type":"object","properties":{"books":{"type":"string"}}}';
const check = (assertions, answer = OK, schema = SCHEMA) =>
  checkAssertions(assertions, { ...answer, latencyMs: 20, outputSchema: async () => schema }, scope);

test.each([
  ['equals', '$.structuredContent.id', '9007199254740993', true],
  ['equals', '$.structuredContent.id', '9007199254740992', false],
  ['equals', '$.structuredContent.books[*].t', '["Maps","{{title}}"]', true],
  ['equals', '$.structuredContent.nothing', 'null', false],
  ['equals', '$.content[0].json.n', '1', true],
  ['equals', '$.content[0].json.n', '"{{unknown}}"', false],
  ['contains', '$..t', '"Map"', true],
  ['contains', "$.structuredContent.books[?@.t=='none']", '{}', false],
  ['matches', '$.structuredContent.id', '"993$"', true],
  ['matches', '$.structuredContent.books[1].t', '"^{{title}}$"', true],
  ['matches', '$.structuredContent.books[0].t', '"^maps"', false],
  ['latencyUnderMs', undefined, '21', true],
  ['latencyUnderMs', undefined, '20', false],
])('%s %s %s: %s', async (kind, path, valueText, passed) => {
  expect((await check([{ check: kind, path, valueText }])).map((result) => result.passed)).toEqual([true, passed]);
});

test('a request must succeed unless it says otherwise', async () => {
  expect(await check([], REFUSED)).toEqual([
    { label: 'succeeds', passed: false, message: 'Error -32602: No such book' },
  ]);
  expect(await check([{ check: 'error' }])).toMatchObject([{ passed: false }]);
});

test('the output schema is checked', async () => {
  expect((await check([{ check: 'fitsOutputSchema' }]))[1]).toMatchObject({
    passed: false,
    message: expect.stringContaining('/books'),
  });
  expect((await check([{ check: 'fitsOutputSchema' }], OK, '{"required":["id"]}'))[1].passed).toBe(true);
});

test.each([OK, REFUSED, answerOf('{"result":{"isError":true,"content":[{"text":"{{x}}"}]}}')])(
  'an answer passes the test made from it (%#)',
  async (answer) => {
    expect((await check(assertionsFor(answer), answer)).map(({ passed }) => passed)).toEqual([true, true]);
  },
);
