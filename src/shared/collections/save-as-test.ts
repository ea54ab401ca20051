import { asList, asObject, asString } from '../catalog.ts';
import { compactJson, jsonAt, tryParseJson } from '../json-text.ts';
import type { Assertion } from './model.ts';
import { escapeBraces } from './variables.ts';

/** A larger result would bury the collection's diffs, so only its outcome is asserted. */
const MAX_EXPECTED_CHARACTERS = 64_000;

/** The parts of a result that hold its substance, best first. `_meta` and cache hints differ from run to run. */
const SUBSTANCE = ['structuredContent', 'content', 'contents', 'messages'];

export interface Answer {
  /** The `result` of a reply, or its `error`. */
  text: string;
  /** `tool error` is a result with `isError`, and `error` a JSON-RPC error. */
  outcome: 'ok' | 'tool error' | 'error';
}

export function answerOf(replyText: string): Answer {
  const { error, result } = asObject(tryParseJson(replyText));
  if (error !== undefined && error !== null) return { text: jsonAt(replyText, ['error']) ?? 'null', outcome: 'error' };
  const text = result === undefined ? 'null' : (jsonAt(replyText, ['result']) ?? 'null');
  return { text, outcome: asObject(result).isError === true ? 'tool error' : 'ok' };
}

/** What a failed call says about itself, on one line. */
export function errorMessageOf({ text, outcome }: Answer): string {
  const { code, message, content } = asObject(tryParseJson(text));
  if (outcome === 'error') return `Error ${JSON.stringify(code)}: ${asString(message) ?? text}`;
  const blocks = asList(content).map((block) => asString(asObject(block).text) ?? '');
  return `Tool error: ${blocks.join(' ').trim() || 'it gave no text'}`;
}

/** Assertions that this very answer passes. */
export function assertionsFor({ text, outcome }: Answer): Assertion[] {
  const assertions: Assertion[] = [{ check: outcome === 'ok' ? 'success' : 'error' }];
  for (const member of outcome === 'error' ? ['code'] : SUBSTANCE) {
    const value = jsonAt(text, [member]);
    if (value === undefined) continue;
    if (value.length <= MAX_EXPECTED_CHARACTERS)
      assertions.push({ check: 'equals', path: `$.${member}`, valueText: escapeBraces(compactJson(value)) });
    break;
  }
  return assertions;
}
