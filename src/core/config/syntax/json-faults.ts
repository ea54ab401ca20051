import { type ParseErrorCode, printParseErrorCode } from 'jsonc-parser';
import { BACKSLASH_CAUSE } from './value.ts';

type Explanation = [cause: string, fix: string];

const BY_CODE: Record<string, Explanation> = {
  CommaExpected: ['a comma is missing before this.', 'Add a comma after the previous value.'],
  ColonExpected: ['a colon is missing after the key.', 'Write it as "key": value.'],
  CloseBraceExpected: ['a closing brace is missing.', 'Add the } that ends the object.'],
  CloseBracketExpected: ['a closing bracket is missing.', 'Add the ] that ends the list.'],
  EndOfFileExpected: [
    'there is more text after the closing brace.',
    'Remove the extra text, or merge the two objects.',
  ],
  UnexpectedEndOfString: ['a string is not closed.', 'Add the closing double quote on the same line.'],
  UnexpectedEndOfComment: ['a comment is not closed.', 'End it with */.'],
  InvalidCharacter: ['a string holds a tab or another control character.', 'Write a tab as \\t.'],
  PropertyNameExpected: ['a key is expected here.', 'Put the key in double quotes, or remove the stray character.'],
  ValueExpected: ['a value is missing.', 'Add the value, or remove the stray character.'],
};

const BY_TOKEN: [RegExp, Explanation][] = [
  [/^'/, ['JSON does not take single quotes.', 'Use double quotes.']],
  [/^(?:\.\.\.|…)/, ['an ellipsis from an example was left in.', 'Remove it.']],
  [/^(?:True|False|None)\b/, ['this is spelled as in Python.', 'Write true, false or null.']],
  [/^-?(?:NaN|Infinity|undefined)\b/, ['JSON has no such value.', 'Write a number, null, or text in double quotes.']],
  [/^#/, ['JSON does not take # comments.', 'Remove the comment.']],
];

/** What is wrong at `offset`, in the words of the slip that most likely caused it. */
export function explainJsonFault(error: ParseErrorCode, text: string, offset: number, length: number): Explanation {
  const [code, token] = [printParseErrorCode(error), text.slice(offset, offset + length)];
  if (/Escape|Unicode/.test(code) || (code === 'UnexpectedEndOfString' && token.includes('\\"'))) {
    return [BACKSLASH_CAUSE, 'Double every backslash in the path (C:\\\\tools), or use forward slashes.'];
  }
  if (offset > 0 && text.startsWith('{{', offset - 1)) {
    return ['a variable stands outside quotes.', 'Put the variable in quotes, as "{{name}}".'];
  }
  if (/^(?:PropertyName|Value)Expected$/.test(code) && offset >= text.trimEnd().length) {
    return ['the text ends too soon.', 'Check that all of it was saved or copied.'];
  }
  const fallback: Explanation = ['this is not valid JSON.', 'Put keys and text in double quotes.'];
  return BY_TOKEN.find(([pattern]) => pattern.test(token))?.[1] ?? BY_CODE[code] ?? fallback;
}
