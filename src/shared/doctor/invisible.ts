import { codePointEscape } from '../text.ts';

/** Controls, zero-width characters, direction overrides, tag characters, and runs of variation selectors. */
export const INVISIBLE =
  /[\0-\x08\v\x0e-\x1f\x7f-\x9f\u200b-\u200d\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]|\p{Variation_Selector}{2,}/gu;

/** Writes invisible characters as escapes, so that a change which consists of them can be seen. */
export function showInvisible(text: string): string {
  return text.replace(INVISIBLE, (found) => Array.from(found, codePointEscape).join(''));
}
