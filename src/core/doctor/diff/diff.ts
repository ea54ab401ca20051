import { asString, LIST_KINDS, type JsonObject, type ListKind } from '#shared/catalog.ts';
import type { Change, ChangedEntry } from '#shared/doctor/changes.ts';
import { groupBy } from '#shared/group-by.ts';
import { prettyJson } from '#shared/json-text.ts';
import { exactJson } from '#shared/schema/exact.ts';
import { LISTS } from '../../connection/lists.ts';
import { byCodeUnit, type Snapshot } from '../snapshot.ts';
import { fieldChanges } from './field-changes.ts';
import type { Verdict } from './schema-changes.ts';

const KINDS: Record<ListKind, Change['kind']> = {
  tools: 'tool',
  prompts: 'prompt',
  resources: 'resource',
  resourceTemplates: 'resource template',
};

function byKey(snapshot: Snapshot, list: ListKind): Map<string, JsonObject[]> {
  const { keyField } = LISTS[list];
  return groupBy(snapshot[list], (entry) => asString(entry[keyField]) ?? `(no ${keyField})`);
}

function judge(kind: Change['kind'], before: JsonObject[], after: JsonObject[]): Verdict[] {
  const [[old], [current]] = [before, after];
  if (!current) return [{ breaking: true, message: `The ${kind} was removed.` }];
  if (!old) {
    const description = asString(current.description);
    return [
      { breaking: false, message: `The ${kind} is new.`, ...(description ? { before: '', after: description } : {}) },
    ];
  }
  if (before.length + after.length === 2) return fieldChanges(kind, old, current);
  return [
    { breaking: true, message: `The ${kind} changed and is listed more than once; the effect cannot be judged.` },
  ];
}

function compare(kind: Change['kind'], subject: string, before: JsonObject[], after: JsonObject[]): ChangedEntry[] {
  const [oldTexts, newTexts] = [before.map(exactJson), after.map(exactJson)];
  if (oldTexts.join() === newTexts.join()) return [];
  const changes = judge(kind, before, after)
    .map(({ breaking, ...rest }): Change => ({ breaking, subject, kind, ...rest }))
    .sort((a, b) => Number(b.breaking) - Number(a.breaking));
  if (changes.length === 0) return [];
  const [oldText = '', newText = ''] = [oldTexts, newTexts].map((texts) => texts.map(prettyJson).join('\n'));
  return [{ subject, kind, changes, oldText, newText }];
}

/** Everything that differs, by subject, those with breaking changes first. */
export function changedEntries(before: Snapshot, after: Snapshot): ChangedEntry[] {
  const listed = LIST_KINDS.flatMap((list) => {
    const [old, current] = [byKey(before, list), byKey(after, list)];
    return [...new Set([...old.keys(), ...current.keys()])]
      .sort(byCodeUnit)
      .flatMap((key) => compare(KINDS[list], key, old.get(key) ?? [], current.get(key) ?? []));
  });
  const breaks = ({ changes }: ChangedEntry): number => Number(changes[0]?.breaking);
  return [...compare('server', 'server', [before.server], [after.server]), ...listed].sort(
    (a, b) => breaks(b) - breaks(a),
  );
}

export function diffSnapshots(before: Snapshot, after: Snapshot): Change[] {
  return changedEntries(before, after).flatMap(({ changes }) => changes);
}
