import { isObject } from '../catalog.ts';

// A schema's `const`, `enum` and `default` get sent, so a number in them must keep its spelling.
const MARK = '\uE000number';
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const MARKED = new RegExp(`\\{"${MARK}":"([\\d.eE+-]+)"\\}`, 'g');

/** JSON.parse, except that a number which it would respell, such as `1.0`, becomes an opaque value. */
export function parseExact(text: string): unknown {
  return JSON.parse(
    text.replace(STRING_OR_NUMBER, (token) =>
      token[0] === '"' || String(Number(token)) === token ? token : `{"${MARK}":"${token}"}`,
    ),
  );
}

/** The JSON text of a value from `parseExact` or JSON.parse. */
export function exactJson(value: unknown): string {
  return JSON.stringify(value).replace(MARKED, '$1');
}

export function asNumber(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return isObject(value) && MARK in value ? Number(value[MARK]) : undefined;
}
