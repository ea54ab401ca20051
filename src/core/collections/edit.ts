// Changes a collection's text and leaves the rest alone: comments, layout and the spelling of numbers.
import { jsonChildren } from '#shared/json-text.ts';
import { setJson } from '../config/syntax/json-editor.ts';
import { strictJson } from '../config/syntax/strict-json.ts';

export function removeRequest(text: string, index: number): string {
  return setJson(text, ['requests', index], undefined);
}

/** Swaps a request with the one after it. */
export function swapRequests(text: string, index: number): string {
  const strict = strictJson(text, 'The collection');
  const list = jsonChildren(strict).find(({ key }) => key === 'requests');
  const [first, second] = list ? jsonChildren(strict, list.start).slice(index) : [];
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
