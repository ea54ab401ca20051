import { jsonEntries } from '../json-text.ts';

/** What the user has put in one field. It names no schema, so it outlives a change of schema. Untouched is undefined. */
export type FieldDraft =
  /** Valid JSON text, sent as it stands. `previous` is what a picked null or empty replaced. */
  | { kind: 'value'; text: string; previous?: FieldDraft }
  /** Text in a number box or a JSON box, perhaps half typed. */
  | { kind: 'number'; text: string }
  | { kind: 'raw'; text: string }
  | ObjectDraft
  | { kind: 'array'; items: (FieldDraft | null)[] }
  /** The picked alternative, and what was typed under each. */
  | { kind: 'union'; picked: number; drafts: (FieldDraft | null)[] };

export interface MemberDraft {
  name: string;
  draft?: FieldDraft;
  /** The user types its name, so it stays a row of its own whatever the name becomes. */
  added?: true;
}

export interface ObjectDraft {
  kind: 'object';
  members: MemberDraft[];
  /** It came from JSON, so a required member that was left out there stays left out. */
  exact?: true;
}

/** Plain data, safe to store as JSON. */
export interface ArgumentsDraft {
  mode?: 'form' | 'json';
  /** Set while JSON was edited last, and then the only truth. */
  json?: string;
  form?: FieldDraft;
}

export function valueDraft(text: string): FieldDraft {
  return { kind: 'value', text };
}

function childrenOf(text: string): Required<Omit<MemberDraft, 'added'>>[] {
  return jsonEntries(text).map(([key, value]) => ({ name: String(key), draft: valueDraft(value) }));
}

/** The draft as an object. JSON text is opened one level, as the form reaches it. */
export function objectDraft(draft: FieldDraft | undefined): ObjectDraft {
  if (draft?.kind === 'object') return draft;
  if (draft?.kind !== 'value') return { kind: 'object', members: [] };
  const lastOfEach = new Map(childrenOf(draft.text).map((member) => [member.name, member]));
  return { kind: 'object', members: [...lastOfEach.values()], exact: true };
}

export function itemDrafts(draft: FieldDraft | undefined): (FieldDraft | null)[] {
  if (draft?.kind === 'array') return draft.items;
  return draft?.kind === 'value' ? childrenOf(draft.text).map((item) => item.draft) : [];
}
