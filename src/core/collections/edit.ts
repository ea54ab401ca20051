// Changes one member of a collection's text and leaves the rest alone: comments, layout and the spelling of numbers.
import { jsonChildren, type JsonPath, prettyJson } from '#shared/json-text.ts';
import { strictJson } from './parse.ts';

/** Group 1 is the white space and the comments before it. */
const COMMA_AHEAD = /^((?:\s|\/\/[^\n]*\n|\/\*(?:(?!\*\/)[^])*\*\/)*),/;

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset + 1))?.[0] ?? '';
}

/** Sets the member at `path`, adding it and its parents if need be. An index past the end appends. */
export function setMember(text: string, path: JsonPath, valueText: string): string {
  const strict = strictJson(text, '');
  const [lineEnd, step] = [text.includes('\r\n') ? '\r\n' : '\n', /\n([ \t]+)"/.exec(strict)?.[1] ?? '  '];
  const laidOut = (value: string, indent: string): string =>
    prettyJson(value).replace(/\n( *)/g, (_, spaces: string) => lineEnd + indent + step.repeat(spaces.length / 2));
  let span = { start: strict.search(/\S/), end: strict.trimEnd().length };
  for (const [depth, key] of path.entries()) {
    const siblings = jsonChildren(strict, span.start);
    const child = siblings.findLast((each) => each.key === key);
    if (child) {
      span = child;
      continue;
    }
    const wrap = (inner: string, name: string | number): string => `{${JSON.stringify(name)}:${inner}}`;
    const outer = indentAt(text, span.start);
    const label = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
    const added =
      lineEnd + outer + step + label + laidOut(path.slice(depth + 1).reduceRight(wrap, valueText), outer + step);
    const after = siblings.at(-1)?.end ?? span.start + 1;
    // What follows the last member is a comment on it, or a trailing comma.
    const tail = text.slice(after, span.end - 1).trimEnd();
    const comma = siblings.length > 0 && !COMMA_AHEAD.test(tail) ? ',' : '';
    return text.slice(0, after) + comma + tail + added + lineEnd + outer + text.slice(span.end - 1);
  }
  return text.slice(0, span.start) + laidOut(valueText, indentAt(text, span.start)) + text.slice(span.end);
}

function requestSpans(text: string): { start: number; end: number }[] {
  const strict = strictJson(text, '');
  const list = jsonChildren(strict).findLast(({ key }) => key === 'requests');
  return list ? jsonChildren(strict, list.start) : [];
}

export function removeRequest(text: string, index: number): string {
  const spans = requestSpans(text);
  const [before, own] = [spans[index - 1], spans[index]];
  if (!own) return text;
  const rest = text.slice(own.end);
  // Its line goes with it, unless something else stands on that line.
  const head = text.slice(0, own.start).replace(/^,?\r?\n/.test(rest) ? /\r?\n[ \t]*$/ : /$/, '');
  // Its own comma goes with it. The last request has none, so the one before it loses its comma.
  const comma = COMMA_AHEAD.exec(rest);
  if (comma) return head + comma[1] + rest.slice(comma[0].length);
  return before ? head.slice(0, before.end) + head.slice(before.end).replace(COMMA_AHEAD, '$1') + rest : head + rest;
}

/** Swaps a request with the one after it. */
export function swapRequests(text: string, index: number): string {
  const [first, second] = requestSpans(text).slice(index);
  if (!first || !second || index < 0) return text;
  const part = (start: number, end?: number): string => text.slice(start, end);
  return (
    part(0, first.start) +
    part(second.start, second.end) +
    part(first.end, second.start) +
    part(first.start, first.end) +
    part(second.end)
  );
}
