import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReply } from './parts.ts';

const partsOf = (result) => readReply(JSON.stringify({ id: 1, result })).parts;

test('reads resources and prompt messages as it reads tool content', () => {
  expect(
    partsOf({
      contents: [
        { uri: 'a', blob: 'AA==', mimeType: 'image/png' },
        { uri: 'b', blob: '' },
      ],
    }),
  ).toMatchObject([
    { kind: 'image', uri: 'a', body: 'AA==' },
    { kind: 'binary', uri: 'b' },
  ]);
  const content = { type: 'resource', resource: { uri: 'c', text: 'hi' } };
  expect(partsOf({ messages: [{ role: 'user', content }] })).toMatchObject([
    { kind: 'text', role: 'user', body: 'hi' },
  ]);
});

test('what is no known block is kept as its exact JSON', () => {
  expect(readReply('{"result":{"content":[{"type":"text","text":1.0}],"structuredContent":1e3}}')).toMatchObject({
    parts: [{ kind: 'unknown', body: '{"type":"text","text":1.0}' }],
    structured: '1e3',
  });
});

test('every item of any content list gives a part', () => {
  fc.assert(
    fc.property(fc.array(fc.jsonValue()), (content) => void expect(partsOf({ content })).toHaveLength(content.length)),
  );
});
