import { compactJson, prettyJson } from '../json-text.ts';
import { valueDraft, type ArgumentsDraft, type FieldDraft } from './draft.ts';
import { formOf } from './field.ts';
import { describeSyntaxError, jsonSyntaxError } from './json-syntax.ts';
import { writeField } from './write.ts';

export type { ArgumentsDraft };

/** The draft as the form sees it, or why its JSON cannot be read. */
export function formDraftOf(draft: ArgumentsDraft | undefined): { form: FieldDraft | undefined } | { error: string } {
  if (draft?.json === undefined) return { form: draft?.form };
  const text = draft.json.trim() === '' ? '{}' : draft.json;
  const fault = jsonSyntaxError(text);
  if (fault) return { error: `The JSON has a syntax error. ${describeSyntaxError(fault)}.` };
  return { form: valueDraft(compactJson(text)) };
}

function write(schemaText: string, form: FieldDraft | undefined): { text: string; faults: string[] } {
  const faults: string[] = [];
  return { text: writeField(formOf(schemaText), form, true, { path: '', faults }) ?? '{}', faults };
}

/** The exact JSON text to send, on one line, or why nothing can be sent. */
export function argumentsOf(
  schemaText: string,
  draft: ArgumentsDraft | undefined,
): { text: string } | { error: string } {
  const read = formDraftOf(draft);
  if ('error' in read) return read;
  const { text, faults } = write(schemaText, read.form);
  return faults[0] ? { error: faults[0] } : { text: compactJson(text) };
}

/** What JSON mode shows. A half-typed field stands in it as typed. */
export function jsonOf(schemaText: string, draft: ArgumentsDraft | undefined): string {
  if (draft?.json !== undefined) return draft.json;
  const { text, faults } = write(schemaText, draft?.form);
  // Reformatting would close the gap in `1 2`, and so turn a fault into a value.
  return faults.length > 0 ? text : prettyJson(text);
}

/** A draft that sends exactly these arguments, such as those of a past call. */
export function draftFromJson(text: string): ArgumentsDraft {
  return { json: jsonSyntaxError(text) ? text : prettyJson(text) };
}
