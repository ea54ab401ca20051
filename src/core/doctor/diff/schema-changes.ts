import { asObject, asString, type JsonObject } from '#shared/catalog.ts';
import type { Change } from '#shared/doctor/changes.ts';
import { groupBy } from '#shared/group-by.ts';
import { exactJson } from '#shared/schema/exact.ts';
import { schemaNodes } from '../schema-nodes.ts';
import { findGaps } from './containment.ts';
import type { Gap } from './gap.ts';
import { PROSE_KEYWORDS } from './sameness.ts';

export type Verdict = Omit<Change, 'subject' | 'kind'>;
type Side = 'input' | 'output';
type Wording = (what: string, gap: Gap) => string | undefined;

const MAX_LISTED = 8;
/** Keywords that one dialect enforces and another passes over. */
const DIALECT_DEPENDENT = /"(?:prefixItems|additionalItems|unevaluated\w+|dependen\w+|m(?:in|ax)Contains)":/;

const unjudged: Wording = (what, { detail }) => `${what} changed in its ${detail}; the effect cannot be judged.`;

/** How a gap reads when the new schema is the stricter, and when it is the looser. */
const WORDINGS: Record<Gap['kind'], { narrowed: Wording; widened: Wording }> = {
  type: {
    narrowed: (what, { detail }) => `${what} can no longer be of type ${detail}.`,
    widened: (what, { detail }) => `${what} can now be of type ${detail}.`,
  },
  value: {
    narrowed: (what, { detail }) => `${what} can no longer be ${detail}.`,
    widened: (what, { detail }) => `${what} can now be ${detail}.`,
  },
  limit: {
    narrowed: (what, { detail, other }) => `${what} now has ${detail}${other ? `, and had ${other}` : ''}.`,
    widened: (what, { detail, other }) =>
      other ? `${what} now has ${other}, and had ${detail}.` : `${what} no longer has ${detail}.`,
  },
  required: {
    narrowed: (what, { detail }) => `${what} is ${detail === 'new' ? 'new and' : 'now'} required.`,
    widened: (what, { detail }) => (detail === 'new' ? `${what} was removed.` : `${what} is no longer required.`),
  },
  undeclared: { narrowed: (what) => `${what} was removed.`, widened: (what) => `${what} is new and optional.` },
  closed: {
    narrowed: (what) => `${what} no longer allows other properties.`,
    widened: (what) => `${what} now allows other properties.`,
  },
  default: {
    narrowed: (what, { detail, other }) => `${what} now defaults to ${detail}, not ${other}.`,
    widened: () => undefined,
  },
  opaque: { narrowed: unjudged, widened: unjudged },
  foreign: { narrowed: unjudged, widened: unjudged },
};

/** A caller is hurt when inputs narrow or outputs widen, and when a field that it uses is gone. */
const BREAKS: Record<Side, Record<'narrowed' | 'widened', (gap: Gap) => boolean>> = {
  input: { narrowed: () => true, widened: ({ kind }) => kind === 'foreign' },
  output: {
    narrowed: ({ kind }) => kind === 'undeclared' || kind === 'foreign',
    widened: ({ kind }) => kind !== 'undeclared' && kind !== 'closed',
  },
};

/** Joins the types, and the values, that one place lost or gained. */
function joined(gaps: Gap[]): Gap[] {
  const groups = groupBy(gaps, (gap) =>
    JSON.stringify(gap.kind === 'type' || gap.kind === 'value' ? [gap.kind, gap.path] : gap),
  );
  return [...groups.values()].map((group) => {
    const [gap, details] = [group[0], group.map(({ detail }) => detail)];
    const named = details
      .filter((detail) => detail !== 'integer' || !details.includes('number'))
      .map((detail) => (detail === 'number' && !details.includes('integer') ? 'number with a fraction' : detail))
      .map((detail) => (gap.kind === 'value' && /^(?!true|false|null)[a-z]/.test(detail) ? `any ${detail}` : detail));
    const more = named.length > MAX_LISTED ? ` or ${named.length - MAX_LISTED} more` : '';
    return { ...gap, detail: named.slice(0, MAX_LISTED).join(' or ') + more };
  });
}

function shapeChanges(side: Side, before: JsonObject, after: JsonObject): Verdict[] {
  const narrowed = joined(findGaps(before, after, BREAKS[side].narrowed));
  const widened = joined(findGaps(after, before, BREAKS[side].widened));
  const newlyRequired = new Set(narrowed.filter(({ kind }) => kind === 'required').map(({ path }) => path));
  const added = new Set(widened.filter(({ kind }) => kind === 'undeclared').map(({ path }) => path));
  const removed = new Set(narrowed.filter(({ kind }) => kind === 'undeclared').map(({ path }) => path));
  const verdicts = new Map<string, Verdict>();
  const add = (way: 'narrowed' | 'widened', gap: Gap): void => {
    const breaking = BREAKS[side][way](gap);
    const [top] = /^[^[]*/.exec(gap.path) ?? [];
    // What a new or removed property allows is not news.
    if (
      !breaking &&
      gap.kind !== 'required' &&
      gap.kind !== 'undeclared' &&
      (added.has(top ?? '') || removed.has(top ?? ''))
    )
      return;
    if (way === 'widened' && gap.kind === 'undeclared' && newlyRequired.has(gap.path)) return;
    const what = gap.path ? `${side === 'input' ? 'Input' : 'Output field'} "${gap.path}"` : `The ${side}`;
    const isLoosenedRule = gap.kind === 'opaque' && !breaking;
    const message = isLoosenedRule ? undefined : WORDINGS[gap.kind][way](what, gap);
    if (message && !verdicts.get(message)?.breaking) verdicts.set(message, { breaking, message });
  };
  for (const gap of narrowed) add('narrowed', gap);
  for (const gap of widened) add('widened', gap);
  const relaxed = (side === 'input' ? widened : narrowed).find(({ kind }) => kind === 'opaque');
  if (verdicts.size > 0 || !relaxed) return [...verdicts.values()];
  return [{ breaking: false, message: `The ${side} schema changed in its ${relaxed.detail}, which hurts no caller.` }];
}

function proseOf(root: JsonObject): Map<string, string> {
  const prose = new Map<string, string>();
  for (const { schema, pointer } of schemaNodes(root)) {
    for (const keyword of [...PROSE_KEYWORDS, 'enumNames', 'deprecated']) {
      if (keyword in schema)
        prose.set(`${pointer}/${keyword}`, asString(schema[keyword]) ?? exactJson(schema[keyword]));
    }
    // A default that comes or goes alters nothing that is valid, but a model reads it.
    if ('default' in schema) prose.set(`${pointer}/default`, exactJson(schema.default));
  }
  return prose;
}

/** Text that is new, reworded or gone. Text that only moved, as into `$defs`, is no change. */
function proseChanges(side: Side, oldRoot: JsonObject, newRoot: JsonObject): Verdict[] {
  const [old, current] = [proseOf(oldRoot), proseOf(newRoot)];
  const [oldTexts, newTexts] = [new Set(old.values()), new Set(current.values())];
  const places = new Set(schemaNodes(newRoot).map(({ pointer }) => pointer));
  return [...new Set([...current.keys(), ...old.keys()])].flatMap((pointer): Verdict[] => {
    const [before, after] = [old.get(pointer), current.get(pointer)];
    const split = pointer.lastIndexOf('/');
    const [place, keyword] = [pointer.slice(0, split), pointer.slice(split + 1)];
    const onlyMoved = (after === undefined || oldTexts.has(after)) && (before === undefined || newTexts.has(before));
    const isInPlace = before !== undefined && after !== undefined;
    if (before === after || !places.has(place) || (onlyMoved && (!isInPlace || /Of\/\d/.test(place)))) return [];
    if (keyword === 'default' && isInPlace && side === 'input') return [];
    const where = place ? `${side} "${place.replaceAll('/properties/', '.').slice(1)}"` : `the ${side} schema`;
    const verb = isInPlace ? 'changed' : after === undefined ? 'was removed' : 'is new';
    return [
      { breaking: false, message: `The ${keyword} of ${where} ${verb}.`, before: before ?? '', after: after ?? '' },
    ];
  });
}

export function schemaChanges(side: Side, oldSchema: unknown, newSchema: unknown): Verdict[] {
  const [before, after] = [asObject(oldSchema), asObject(newSchema)];
  const verdicts = [...shapeChanges(side, before, after), ...proseChanges(side, before, after)];
  if (before.$schema === after.$schema) return verdicts;
  const breaking = DIALECT_DEPENDENT.test(JSON.stringify([before, after]));
  const dialect = asString(after.$schema) ?? 'the default, 2020-12';
  const message = `The ${side} schema's dialect is now ${dialect}${breaking ? '; the effect cannot be judged' : ''}.`;
  return [...verdicts, { breaking, message }];
}
