import { itemDrafts, objectDraft, valueDraft, type FieldDraft, type MemberDraft, type ObjectDraft } from './draft.ts';
import type { Field, Slot } from './field.ts';
import { JSON_VARIANT, type Choice, type Variant, type VariantKind } from './variant.ts';

/** How a draft stands in a field: both the view and the text to send follow from this. */
export interface FieldState {
  variant: Variant;
  /** What that variant holds, with defaults filled in. Undefined sends nothing. */
  draft: FieldDraft | undefined;
  isNull: boolean;
}

const KINDS_BY_FIRST_CHARACTER: Record<string, VariantKind[]> = {
  '"': ['string'],
  '{': ['object'],
  '[': ['array', 'tuple'],
  t: ['boolean'],
  f: ['boolean'],
  n: [],
};

/** What a required field sends when left alone. */
const BLANKS: Partial<Record<VariantKind, FieldDraft>> = {
  string: valueDraft('""'),
  boolean: valueDraft('false'),
  object: { kind: 'object', members: [] },
  array: { kind: 'array', items: [] },
  tuple: { kind: 'array', items: [] },
};

export function blankOf({ kind, choices }: Variant): FieldDraft | undefined {
  return choices.length === 1 && choices[0] ? valueDraft(choices[0].text) : BLANKS[kind];
}

export function choiceIn(variant: Variant, draft: FieldDraft | null | undefined): Choice | undefined {
  if (draft?.kind !== 'value' || variant.kind !== 'choice') return undefined;
  const text = draft.text[0] === '"' ? JSON.stringify(JSON.parse(draft.text)) : draft.text;
  return variant.choices.find((choice) => choice.text === text);
}

function holds(variant: Variant, draft: FieldDraft): boolean {
  if (variant.kind === 'json') return true;
  if (variant.kind === 'choice') return choiceIn(variant, draft) !== undefined;
  if (draft.kind === 'value') {
    return (KINDS_BY_FIRST_CHARACTER[draft.text.charAt(0)] ?? ['number']).includes(variant.kind);
  }
  return draft.kind === variant.kind || (draft.kind === 'array' && variant.kind === 'tuple');
}

/** The one value that a slot allows, if so: how the alternatives of a union tell themselves apart. */
export function constantOf({ field }: Slot): Choice | undefined {
  const [variant, other] = field.variants;
  return !other && variant?.choices.length === 1 ? variant.choices[0] : undefined;
}

function likeness(field: Field, variant: Variant, draft: FieldDraft): number {
  if (variant.kind !== 'object') return variant.kind === 'json' ? -Number.MAX_VALUE : Number(variant.kind === 'choice');
  const members = new Map(objectDraft(draft).members.map((member) => [member.name, member.draft]));
  return field.slots(variant).reduce((score, slot) => {
    const member = members.get(slot.name);
    if (!member) return score - Number(slot.required);
    return score + (slot.field.variants.some((each) => holds(each, member)) ? 1 : constantOf(slot) ? -1000 : 0);
  }, 0);
}

/** A value that no variant holds, as after a change of schema, is kept and shown as JSON. */
function bestVariant(field: Field, draft: FieldDraft): Variant {
  const holding = field.variants.filter((variant) => holds(variant, draft));
  if (holding.length <= 1) return holding[0] ?? JSON_VARIANT;
  const scored = holding.map((variant) => ({ variant, score: likeness(field, variant, draft) }));
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).variant;
}

export function stateOf(field: Field, given: FieldDraft | undefined, implied: boolean): FieldState {
  const prefill = implied && field.defaultText !== undefined ? valueDraft(field.defaultText) : undefined;
  const outer = given ?? prefill;
  const picked = outer?.kind === 'union' ? field.variants[outer.picked] : undefined;
  const draft = outer?.kind === 'union' ? (outer.drafts[outer.picked] ?? undefined) : outer;
  const first = picked ?? field.variants[0] ?? JSON_VARIANT;
  if (!draft) return { variant: first, draft: implied ? blankOf(first) : undefined, isNull: false };
  if (field.nullable && draft.kind === 'value' && draft.text === 'null') return { variant: first, draft, isNull: true };
  return { variant: picked && holds(picked, draft) ? picked : bestVariant(field, draft), draft, isNull: false };
}

/** The field's draft once `variant` is picked and holds `draft`. What other alternatives held is kept. */
export function withVariant(
  field: Field,
  given: FieldDraft | undefined,
  variant: Variant,
  draft: FieldDraft | undefined,
): FieldDraft | undefined {
  const picked = field.variants.indexOf(variant);
  if (field.variants.length === 1 || picked === -1) return draft;
  const kept = given?.kind === 'union' ? given.drafts : [];
  return { kind: 'union', picked, drafts: field.variants.map((_, at) => (at === picked ? draft : kept[at]) ?? null) };
}

/** Switches alternative. A fresh object starts with the members that it shares with the one it replaces. */
export function pickVariant(
  field: Field,
  given: FieldDraft | undefined,
  from: FieldState,
  to: Variant,
): FieldDraft | undefined {
  const saved = given?.kind === 'union' || !given ? given : withVariant(field, given, from.variant, given);
  let draft = (saved?.kind === 'union' && saved.drafts[field.variants.indexOf(to)]) || undefined;
  if (!draft && to.kind === 'object') {
    const shared = new Set(field.slots(to).flatMap((slot) => (constantOf(slot) ? [] : slot.name)));
    const members = from.variant.kind === 'object' ? objectDraft(from.draft).members : [];
    draft = { kind: 'object', members: members.filter((member) => shared.has(member.name)) };
  }
  return withVariant(field, saved, to, draft);
}

/** Splits an object's members into those that the schema declares and the rest. */
export function sortMembers(
  slots: Slot[],
  { members }: ObjectDraft,
): { declared: Map<string, FieldDraft | undefined>; others: MemberDraft[] } {
  const names = new Set(slots.map((slot) => slot.name));
  const isDeclared = (member: MemberDraft): boolean => !member.added && names.has(member.name);
  return {
    declared: new Map(members.filter(isDeclared).map((member) => [member.name, member.draft])),
    others: members.filter((member) => !isDeclared(member)),
  };
}

/** The rows of a list or tuple: its fixed positions, then its further items. */
export function itemRows(
  field: Field,
  variant: Variant,
  draft: FieldDraft | undefined,
): (Slot & { draft?: FieldDraft })[] {
  const items = itemDrafts(draft);
  const slots = variant.kind === 'tuple' ? field.slots(variant) : [];
  return Array.from({ length: Math.max(items.length, slots.length) }, (_, at) => ({
    ...(slots[at] ?? { name: String(at), field: field.rest(variant), required: true, implied: true }),
    ...(draft?.kind === 'value' && { implied: false }),
    draft: items[at] ?? undefined,
  }));
}
