import { asNumber, exactJson } from '#shared/schema/exact.ts';
import { stated, type Branch, type Case } from './branches.ts';
import type { Gap } from './gap.ts';
import { compareNumbers, type ValueType } from './values.ts';

interface Bound {
  keyword: string;
  value: unknown;
  exclusive: boolean;
}

interface Range {
  types: ValueType[];
  keyword: string;
  exclusiveKeyword?: string;
  /** 1 where a larger value is stricter. */
  sign: 1 | -1;
}

const NUMBERS: ValueType[] = ['number', 'integer'];
const RANGES: Range[] = [
  { types: NUMBERS, keyword: 'minimum', exclusiveKeyword: 'exclusiveMinimum', sign: 1 },
  { types: NUMBERS, keyword: 'maximum', exclusiveKeyword: 'exclusiveMaximum', sign: -1 },
  { types: ['string'], keyword: 'minLength', sign: 1 },
  { types: ['string'], keyword: 'maxLength', sign: -1 },
  { types: ['array'], keyword: 'minItems', sign: 1 },
  { types: ['array'], keyword: 'maxItems', sign: -1 },
  { types: ['object'], keyword: 'minProperties', sign: 1 },
  { types: ['object'], keyword: 'maxProperties', sign: -1 },
];

const same = (had: unknown, wanted: unknown): boolean => had === wanted;
const DEMANDS: { types: ValueType[]; keyword: string; implies: typeof same }[] = [
  { types: ['string'], keyword: 'pattern', implies: same },
  { types: ['string', ...NUMBERS], keyword: 'format', implies: same },
  { types: ['array'], keyword: 'uniqueItems', implies: same },
  {
    types: NUMBERS,
    keyword: 'multipleOf',
    implies: (had, wanted) => Number(asNumber(had)) % Number(asNumber(wanted)) === 0,
  },
];

export const LIMIT_KEYWORDS = [...RANGES, ...DEMANDS]
  .map(({ keyword }) => keyword)
  .concat('exclusiveMinimum', 'exclusiveMaximum');

/** Positive where `a` is the stricter. */
const strictness = (a: Bound, b: Bound, { sign }: Range): number =>
  sign * compareNumbers(a.value, b.value) || Number(a.exclusive) - Number(b.exclusive);

function strictest({ parts }: Branch, range: Range): Bound | undefined {
  const { keyword, exclusiveKeyword } = range;
  return parts
    .flatMap((part): Bound[] => {
      const exclusive = exclusiveKeyword && part[exclusiveKeyword];
      return [
        // Draft-04 marks a bound as exclusive with `true`.
        {
          keyword: exclusive === true ? `exclusive ${keyword}` : keyword,
          value: part[keyword],
          exclusive: exclusive === true,
        },
        { keyword: exclusiveKeyword ?? '', value: exclusive, exclusive: true },
      ];
    })
    .filter(({ value }) => asNumber(value) !== undefined)
    .sort((a, b) => strictness(b, a, range))[0];
}

/** The bound that a case is known to keep, which its type can make stricter than the one that it states. */
function keptBound(from: Case, range: Range): Bound | undefined {
  const at = (value: unknown): Bound => ({ keyword: range.keyword, value, exclusive: false });
  if (from.only) {
    const [value] = from.only;
    if (asNumber(value) !== undefined) return at(value);
    return at(typeof value === 'string' ? Array.from(value).length : Object.keys(value as object).length);
  }
  const bound = strictest(from, range);
  if (!bound) return range.sign === 1 && !range.exclusiveKeyword ? at(0) : undefined;
  const isWhole = from.type === 'integer' && Number.isSafeInteger(bound.value);
  return isWhole && bound.exclusive ? at(Number(bound.value) + range.sign) : bound;
}

const label = (keyword: string, value: unknown): string => `${keyword} ${exactJson(value)}`;

/** The bounds, patterns and formats of `to` that `from` does not keep already. */
export function limitGaps(from: Case, to: Branch, path: string): Gap[] {
  const gaps: Gap[] = [];
  for (const range of RANGES.filter(({ types }) => types.includes(from.type))) {
    const wanted = strictest(to, range);
    if (!wanted) continue;
    const [kept, had] = [keptBound(from, range), strictest(from, range)];
    if ([kept, had].some((bound) => bound && strictness(bound, wanted, range) >= 0)) continue;
    const other = had && label(had.keyword, had.value);
    gaps.push({ kind: 'limit', path, detail: label(wanted.keyword, wanted.value), other });
  }
  for (const { keyword, implies } of DEMANDS.filter(({ types }) => types.includes(from.type))) {
    const had = stated(from, keyword);
    for (const wanted of stated(to, keyword)) {
      if (wanted === false || had.some((value) => implies(value, wanted))) continue;
      const other = had.length > 0 ? label(keyword, had[0]) : undefined;
      gaps.push({ kind: 'limit', path, detail: label(keyword, wanted), other });
    }
  }
  return gaps;
}
