import { printParseErrorCode, visit } from 'jsonc-parser';
import { jsonAt, jsonChildren, jsonObject, replaceJsonAt, tryParseJson } from '#shared/json-text.ts';
import { BACKSLASH_CAUSE, Literal, syntaxError, type Document, type KeyPath, type Table, type Value } from './value.ts';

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
  [/^#/, ['JSON does not take # comments.', 'Remove the comment.']],
];

function explain(code: string, token: string): Explanation {
  if (/Escape|Unicode/.test(code) || (code === 'UnexpectedEndOfString' && token.includes('\\"'))) {
    return [BACKSLASH_CAUSE, 'Double every backslash in the path (C:\\\\tools), or use forward slashes.'];
  }
  const fallback: Explanation = ['this is not valid JSON.', 'Put keys and text in double quotes.'];
  return BY_TOKEN.find(([pattern]) => pattern.test(token))?.[1] ?? BY_CODE[code] ?? fallback;
}

/** Nearly all of a large `~/.claude.json` is its projects' history, which the platform's parser can vouch for far sooner. */
function withoutHistory(text: string): string {
  const projects = text.length > 1e6 && tryParseJson(text) !== undefined ? jsonAt(text, ['projects']) : undefined;
  if (!projects?.startsWith('{')) return text;
  const members = jsonChildren(projects).map(({ key, start }) => {
    const kept = jsonChildren(projects, start).filter((child) => /mcpServers$/i.test(String(child.key)));
    return [
      key,
      jsonObject(Object.fromEntries(kept.map((child) => [child.key, projects.slice(child.start, child.end)]))),
    ];
  });
  return replaceJsonAt(text, ['projects'], jsonObject(Object.fromEntries(members)));
}

export function lacksBraces(text: string): boolean {
  return /^(?:\s|\/\/.*\r?\n)*"/.test(text.slice(0, 4096));
}

/** Takes comments, trailing commas, and a fragment that lacks its outer braces. */
export function parse(text: string): Document {
  const isFragment = lacksBraces(text);
  const source = isFragment ? `{${text}\n}` : withoutHistory(text);
  const top: Value[] = [];
  const open: (Table | Value[])[] = [top];
  const duplicates: KeyPath[] = [];
  let key = '';
  const add = (value: Value): void => {
    const parent = open.at(-1);
    if (parent instanceof Map) parent.set(key, value);
    else parent?.push(value);
  };
  const begin = (container: Table | Value[]): void => {
    add(container);
    open.push(container);
  };
  visit(
    source,
    {
      onObjectBegin: () => begin(new Map()),
      onArrayBegin: () => begin([]),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(name, _offset, _length, _line, _column, path) {
        key = name;
        if ((open.at(-1) as Table).has(name)) duplicates.push([...path(), name]);
      },
      onLiteralValue(value: string | Literal['value'], offset, length) {
        add(typeof value === 'string' ? value : new Literal(source.slice(offset, offset + length), value));
      },
      onError(code, offset, length) {
        const [cause, fix] = explain(printParseErrorCode(code), source.slice(offset, offset + length));
        throw syntaxError(text, offset - Number(isFragment), cause, fix);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return { root: top[0], duplicates };
}
