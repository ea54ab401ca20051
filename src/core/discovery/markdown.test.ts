import fc from 'fast-check';
import { micromark } from 'micromark';
import { expect, test } from 'vitest';
import { catalogOf, identityOf, tool } from '#core/doctor/fixtures/catalogs.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { referenceMarkdown } from './markdown.ts';

const MARKS = ['a', ' ', '    ', '\t', '\n', '\n\n', '\r', '#', '>', '- ', '1. ', '---', '=', '`', '```', '~~~', '\\'];
const LINKS = ['<b>', '<a:b>', '[a](b)', '![a](b)', '[a]: b', '*a*', '_a_', '|'];
const words = fc.string({ unit: fc.constantFrom(...MARKS, ...LINKS), maxLength: 8 });

/** The elements of the rendered page, apart from those of plain prose. */
function elementsWith(name, text) {
  const properties = { [name]: { type: 'string', description: text } };
  const tools = [tool({ name, description: text, inputSchema: { type: 'object', properties } })];
  const found = {
    serverName: name,
    identity: identityOf({ instructions: text }),
    catalog: catalogOf({ tools }),
    errors: [],
  };
  const html = micromark(referenceMarkdown(found, new Redactor()), { allowDangerousHtml: true });
  return html.match(/<(?!(?:p|ul|ol|li|br)\b)\w+/g);
}

test("a server's words make no heading, code, link, image or HTML", () => {
  const plain = elementsWith('a', 'a');
  fc.assert(
    fc.property(words, words, (name, text) => void expect(elementsWith(`a${name}`, `a${text}a`)).toEqual(plain)),
    { numRuns: 300 },
  );
});
