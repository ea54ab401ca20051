// Assertions as they stand in an editor, where a string needs no quotes and a pattern no doubled backslashes.
import { prettyJson } from '../json-text.ts';
import type { Assertion } from './model.ts';
import { looksLikeJson, textOf, typedValue, valueAsTyped } from './variables.ts';

export function asTyped(assertion: Assertion): Assertion {
  const { check, valueText } = assertion;
  if (valueText === undefined) return assertion;
  return { ...assertion, valueText: check === 'matches' ? textOf(valueText) : valueAsTyped(prettyJson(valueText)) };
}

export function asSaved(assertion: Assertion): Assertion {
  const { check, valueText } = assertion;
  if (valueText === undefined) return assertion;
  if (check === 'matches') return { ...assertion, valueText: JSON.stringify(valueText) };
  // A slip in an object or array must be refused, not quietly taken for a string.
  return { ...assertion, valueText: looksLikeJson(valueText) ? valueText : typedValue(valueText) };
}
