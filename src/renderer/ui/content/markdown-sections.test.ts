import { expect, test } from 'vitest';
import { isWorthParsing, markdownSections } from './markdown-sections.ts';

test('cuts between blocks, keeps fenced code together, and loses nothing', () => {
  const code = `\`\`\`\`\n${'line\n\n```\n\n'.repeat(1000)}\`\`\`\`\n\n`;
  const text = `${'A paragraph.\n\n'.repeat(500)}${code}The end.`;
  const sections = markdownSections(text);
  expect(sections.join('')).toBe(text);
  expect(sections.length).toBeGreaterThan(2);
  expect(sections.filter((section) => section.includes(code))).toHaveLength(1);
});

test.each([
  ['Reads a file_name.', false],
  ['Reads **one** file.', true],
  ['*a _b '.repeat(2000), false],
  [`${'- '.repeat(500)}deep`, false],
  [`${'>'.repeat(500)}deep`, false],
])('decides whether case %# is worth parsing', (section, expected) => {
  expect(isWorthParsing(section)).toBe(expected);
});
