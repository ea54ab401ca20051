import { isPlaceholder } from '../collections/variables.ts';
import { tryParseJson } from '../json-text.ts';
import type { FieldDraft, ObjectDraft } from './draft.ts';
import type { Field } from './field.ts';
import { jsonNumber } from './number-text.ts';
import { itemRows, sortMembers, stateOf } from './state.ts';
import type { Variant } from './variant.ts';

/** Where the writer is, and the faults so far. Faulty text is still written, so that JSON mode can show it. */
interface Place {
  path: string;
  faults: string[];
}

/** Why typed text cannot be sent, if it cannot. */
export function faultOf(draft: FieldDraft | undefined): string | undefined {
  if ((draft?.kind !== 'number' && draft?.kind !== 'raw') || draft.text.trim() === '') return undefined;
  if (isPlaceholder(draft.text)) return undefined;
  if (draft.kind === 'number') return jsonNumber(draft.text) ? undefined : 'is not a number. Write it like 12 or -0.5';
  return tryParseJson(draft.text) === undefined ? 'is not JSON. Put text in double quotes' : undefined;
}

function writeObject(field: Field, variant: Variant, draft: ObjectDraft, { path, faults }: Place): string {
  const slots = variant.kind === 'object' ? field.slots(variant) : [];
  const { declared, others } = sortMembers(slots, draft);
  const written = new Map<string, string>();
  const add = (name: string, child: Field, childDraft: FieldDraft | undefined, implied: boolean): void => {
    const place = { path: path ? `${path}.${name}` : name, faults };
    const text = writeField(child, childDraft, implied, place);
    if (text === undefined) return;
    if (written.has(name)) faults.push(`${place.path} is there twice. Rename or remove one.`);
    written.set(name, `${JSON.stringify(name)}:${text}`);
  };
  for (const slot of slots) add(slot.name, slot.field, declared.get(slot.name), slot.implied && !draft.exact);
  for (const other of others) if (other.name || other.draft) add(other.name, field.rest(variant), other.draft, true);
  return `{${[...written.values()].join(',')}}`;
}

function writeArray(field: Field, variant: Variant, draft: FieldDraft, { path, faults }: Place): string {
  const rows = itemRows(field, variant, draft);
  const texts = rows.map((row) =>
    writeField(row.field, row.draft, row.implied, { path: `${path}[${row.name}]`, faults }),
  );
  while (texts.length > 0 && texts.at(-1) === undefined && !rows[texts.length - 1]?.required) texts.pop();
  const hole = texts.indexOf(undefined);
  if (hole !== -1) faults.push(`${path}[${hole}] has no value. Fill it in or remove it.`);
  return `[${texts.filter((text) => text !== undefined).join(',')}]`;
}

/** The JSON text that a field sends, or undefined when it is left out. */
export function writeField(
  field: Field,
  given: FieldDraft | undefined,
  implied: boolean,
  place: Place = { path: '', faults: [] },
): string | undefined {
  if (!given && !implied) return undefined;
  const { variant, draft } = stateOf(field, given, implied);
  if (!draft || draft.kind === 'union') return undefined;
  if (draft.kind === 'value') return draft.text;
  if (draft.kind === 'object' || draft.kind === 'array') {
    const text =
      draft.kind === 'object' ? writeObject(field, variant, draft, place) : writeArray(field, variant, draft, place);
    // An optional container is sent empty only on purpose, which makes it a `value`.
    return text.length > 2 || implied ? text : undefined;
  }
  // In quotes it is JSON, and the variable's own value takes its place when it is sent.
  if (isPlaceholder(draft.text)) return JSON.stringify(draft.text.trim());
  const fault = faultOf(draft);
  if (fault) place.faults.push(`${place.path} ${fault}.`);
  return (draft.kind === 'number' && jsonNumber(draft.text)) || draft.text.trim() || undefined;
}
