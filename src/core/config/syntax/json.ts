import { visit } from 'jsonc-parser';
import { jsonAt, jsonChildren, jsonObject, replaceJsonAt, tryParseJson } from '#shared/json-text.ts';
import { explainJsonFault } from './json-faults.ts';
import { Literal, syntaxError, type Document, type KeyPath, type Table, type Value } from './value.ts';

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
        const [cause, fix] = explainJsonFault(code, source, offset, length);
        throw syntaxError(text, offset - Number(isFragment), cause, fix);
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return { root: top[0], duplicates };
}
