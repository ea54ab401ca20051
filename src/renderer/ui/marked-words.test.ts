import { expect, test } from 'vitest';
import { markWords } from './marked-words.ts';

const marked = (words) => words.filter(({ differs }) => differs).map(({ text }) => text);

test.each([0, 400, 5000])('marks the word that differs after %i equal sentences', (count) => {
  const start = 'Finds a port. '.repeat(count);
  const { before, after } = markWords(`${start}Tell the user.`, `${start}Tell the operator.`);
  expect([marked(before), marked(after)]).toEqual([['user'], ['operator']]);
});

test('says how much of a long line is left out', () => {
  const line = 'a'.repeat(20_007);
  expect(markWords(line, line).after[0].text).toMatch(/^a{20000}… \(7 more characters\)$/);
  expect(markWords(`${line} b`, `${line} c`).after[0].text).toMatch(/^\(19,808 characters\) …a/);
});
