import { asObject, type JsonObject } from '#shared/catalog.ts';
import { exactJson } from '#shared/schema/exact.ts';
import { MAX_NESTING } from '../schema-nodes.ts';
import { allowsType, BranchReader, declaredNames, itemSchemas, propertySchemas } from './branches.ts';
import { requiredNames, stated, TooComplex, tupleLength, type Branch, type Case } from './branches.ts';
import { childPath, type Gap } from './gap.ts';
import { LIMIT_KEYWORDS, limitGaps } from './limits.ts';
import { INERT_KEYWORDS, samenessWithin } from './sameness.ts';
import { valueKey } from './values.ts';

/** Keywords that count as unchanged only while they, and the keywords that they lean on, stay just as they were. */
const OPAQUE = new Map<string, string[] | 'all'>([
  ...['if', 'then', 'else'].map((keyword): [string, string[]] => [keyword, ['if', 'then', 'else']]),
  ...['contains', 'minContains', 'maxContains'].map((key): [string, string[]] => [key, ['contains', key]]),
  ...['propertyNames', 'dependencies', 'dependentRequired', 'dependentSchemas'].map((key): [string, string[]] => [
    key,
    [key],
  ]),
  ['patternProperties', ['patternProperties', 'additionalProperties']],
  ['unevaluatedProperties', 'all'],
  ['unevaluatedItems', 'all'],
  ['$dynamicRef', 'all'],
  ['$recursiveRef', 'all'],
]);

const UNDERSTOOD = new Set([
  ...INERT_KEYWORDS,
  ...LIMIT_KEYWORDS,
  'type',
  'nullable',
  'enum',
  'const',
  'default',
  '$ref',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'properties',
  'required',
  'additionalProperties',
  'items',
  'prefixItems',
  'additionalItems',
]);

const MAX_TAG_DEPTH = 3;

class Containment {
  readonly #from: BranchReader;
  readonly #to: BranchReader;
  readonly #same: ReturnType<typeof samenessWithin>;
  readonly #matters: (gap: Gap) => boolean;
  /** The comparisons under way. Meeting one again is recursion, which adds no gap of its own. */
  readonly #open: [unknown[], unknown[]][] = [];

  constructor(from: JsonObject, to: JsonObject, matters: (gap: Gap) => boolean) {
    this.#from = new BranchReader(from);
    this.#to = new BranchReader(to);
    this.#same = samenessWithin(from, to);
    this.#matters = matters;
  }

  gaps(from: unknown[], to: unknown[], path: string): Gap[] {
    const equal = (a: unknown[], b: unknown[]): boolean => a.length === b.length && a.every((x, at) => x === b[at]);
    if (this.#open.some(([a, b]) => equal(a, from) && equal(b, to)) || this.#same(from, to)) return [];
    if (this.#open.length > MAX_NESTING) throw new TooComplex();
    this.#open.push([from, to]);
    const targets = this.#to.branches(to);
    const cases = this.#from.branches(from).flatMap((branch) => this.#from.cases(branch));
    const gaps = cases.flatMap((each) => this.#closest(each, targets, path));
    this.#open.pop();
    return [...new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()];
  }

  /** The gaps to the one branch that suits a case best. */
  #closest(from: Case, targets: Branch[], path: string): Gap[] {
    this.#to.spend(targets.length);
    const typed = targets.filter((target) => allowsType(target, from.type));
    const listed = typed.filter((target) => this.#to.allowsValue(target, from));
    const detail = from.only ? exactJson(from.only[0]) : from.type;
    if (typed.length === 0) return [{ kind: 'type', path, detail: from.type }];
    if (listed.length === 0) return [{ kind: 'value', path, detail }];
    // In a tagged union, only the branch with the same tag is worth comparing with.
    const tagged = listed.length > 1 ? listed.filter((target) => !this.#disjoint(from, target, 0, false)) : [];
    const weight = (gaps: Gap[]): number => gaps.reduce((sum, gap) => sum + (this.#matters(gap) ? 1000 : 1), 0);
    let best: Gap[] | undefined;
    for (const target of tagged.length > 0 ? tagged : listed) {
      const gaps = this.#branchGaps(from, target, path);
      if (!best || weight(gaps) < weight(best)) best = gaps;
      if (best.length === 0) break;
    }
    return best ?? [];
  }

  #branchGaps(from: Case, to: Branch, path: string): Gap[] {
    const [[had], [has]] = [stated(from, 'default'), stated(to, 'default')];
    const defaultMoved = had !== undefined && has !== undefined && valueKey(had) !== valueKey(has);
    const overlaps = !to.excluded.every((schema, index) => this.#rulesOut(from, schema, index));
    return [
      ...limitGaps(from, to, path),
      ...(from.type === 'object' ? this.#objectGaps(from, to, path) : []),
      ...(from.type === 'array' ? this.#arrayGaps(from, to, path) : []),
      ...this.#keywordGaps(from, to, path),
      ...(defaultMoved ? [{ kind: 'default' as const, path, detail: exactJson(has), other: exactJson(had) }] : []),
      ...(overlaps ? [{ kind: 'opaque' as const, path, detail: stated(to, 'not').length > 0 ? 'not' : 'oneOf' }] : []),
    ];
  }

  /** Whether no value of the case can match `schema`, which most often stands at the same `index` on both sides. */
  #rulesOut(from: Case, schema: unknown, index: number): boolean {
    this.#to.spend();
    if (this.#same(from.excluded[index], schema)) return true;
    if (this.#to.branches([schema]).every((branch) => this.#disjoint(from, branch, 0, true))) return true;
    this.#to.spend(from.excluded.length);
    return from.excluded.some((own) => this.#same(own, schema));
  }

  #objectGaps(from: Case, to: Branch, path: string): Gap[] {
    const [known, wanted, required] = [declaredNames(from), declaredNames(to), requiredNames(from)];
    const gaps: Gap[] = [];
    const compare = (name: string): Gap[] =>
      this.gaps(propertySchemas(from, name), propertySchemas(to, name), childPath(path, name));
    for (const name of known) {
      if (wanted.has(name)) gaps.push(...compare(name));
      else gaps.push({ kind: 'undeclared', path: childPath(path, name), detail: '' });
    }
    const needed = requiredNames(to);
    for (const name of needed) {
      if (required.has(name)) continue;
      gaps.push({ kind: 'required', path: childPath(path, name), detail: known.has(name) ? 'known' : 'new' });
    }
    const extras = (branch: Branch): unknown[] =>
      branch.parts.filter((part) => !('patternProperties' in part)).flatMap((part) => part.additionalProperties ?? []);
    if (extras(from).includes(false)) return gaps;
    // Callers are taken to send only declared properties, unless the schema invites others.
    const isFreeForm = path !== '' && known.size === 0;
    if (isFreeForm || from.only || extras(from).length > 0 || stated(from, 'patternProperties').length > 0) {
      for (const name of wanted) if (!known.has(name) && !needed.has(name)) gaps.push(...compare(name));
    }
    if (extras(to).includes(false)) return [...gaps, { kind: 'closed', path, detail: '' }];
    return [...gaps, ...this.gaps(extras(from), extras(to), childPath(path, '*'))];
  }

  #arrayGaps(from: Case, to: Branch, path: string): Gap[] {
    const rest = Math.max(tupleLength(from), tupleLength(to));
    const length = Math.min(rest + 1, ...stated(from, 'maxItems').filter((most) => typeof most === 'number'));
    return Array.from({ length }, (_, index) =>
      this.gaps(itemSchemas(from, index), itemSchemas(to, index), `${path}[${index < rest ? index : ''}]`),
    ).flat();
  }

  #keywordGaps(from: Case, to: Branch, path: string): Gap[] {
    return to.parts.flatMap((part) =>
      Object.keys(part).flatMap((keyword): Gap[] => {
        if (UNDERSTOOD.has(keyword)) return [];
        const group = OPAQUE.get(keyword) ?? [keyword];
        const pick = (schema: JsonObject): JsonObject =>
          group === 'all' ? schema : Object.fromEntries(Object.entries(schema).filter(([key]) => group.includes(key)));
        // Which names the patterns, and `additionalProperties` beside them, govern depends on those declared.
        const names = (schema: JsonObject): string =>
          keyword === 'patternProperties' ? valueKey(Object.keys(asObject(schema.properties))) : '';
        if (from.parts.some((own) => names(own) === names(part) && this.#same(pick(own), pick(part)))) return [];
        return [{ kind: OPAQUE.has(keyword) ? 'opaque' : 'foreign', path, detail: keyword }];
      }),
    );
  }

  /** Whether it is certain that no value of the case fits the branch. Without `byPresence`, only tags count. */
  #disjoint(from: Case, to: Branch, depth: number, byPresence: boolean): boolean {
    this.#to.spend();
    if (!allowsType(to, from.type) || (from.only && !this.#to.allowsValue(to, from))) return true;
    if (from.type !== 'object' || depth === MAX_TAG_DEPTH) return false;
    const [ours, known] = [requiredNames(from), declaredNames(from)];
    return [...new Set([...ours, ...requiredNames(to)])].some((name) => {
      if (!byPresence && !(known.has(name) && declaredNames(to).has(name))) return false;
      const theirs = this.#to.branches(propertySchemas(to, name));
      return this.#from
        .branches(propertySchemas(from, name))
        .flatMap((branch) => this.#from.cases(branch))
        .every((each) => theirs.every((branch) => this.#disjoint(each, branch, depth + 1, byPresence)));
    });
  }
}

/**
 * Why a value that fits `from` may not fit `to`; none means that every such value does. It errs towards finding gaps.
 * Where a union offers a choice, the branch with the fewest gaps that `matter` is taken.
 */
export function findGaps(from: JsonObject, to: JsonObject, matters: (gap: Gap) => boolean): Gap[] {
  try {
    return new Containment(from, to, matters).gaps([from], [to], '');
  } catch (error) {
    // A RangeError is a chain of references too long for the stack.
    if (!(error instanceof TooComplex || error instanceof RangeError)) throw error;
    return [{ kind: 'foreign', path: '', detail: 'unions and references, which are too many to compare' }];
  }
}
