import { Ajv, type ErrorObject, type Options, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import draft7 from 'ajv/dist/refs/json-schema-draft-07.json' with { type: 'json' };
import { asObject, asString } from '#shared/catalog.ts';

export type Dialect = 'draft-04' | 'draft-07' | '2019-09' | '2020-12';

export interface MetaViolation {
  pointer: string;
  message: string;
}

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  logger: false,
  validateFormats: false,
  code: { optimize: false },
};

/** ajv's copy refuses a repeated enum value, which the dialect only advises against, and takes quadratic time for it. */
function olderDraft(changes: object): ValidateFunction {
  const properties = { ...draft7.properties, enum: { type: 'array' }, ...changes };
  return new Ajv({ ...OPTIONS, meta: false, validateSchema: false }).compile({ ...draft7, properties });
}

const COMPILERS: Record<Dialect, () => ValidateFunction | undefined> = {
  // Draft-07 with the one difference that real servers show.
  'draft-04': () => olderDraft({ exclusiveMinimum: { type: 'boolean' }, exclusiveMaximum: { type: 'boolean' } }),
  'draft-07': () => olderDraft({}),
  '2019-09': () => new Ajv2019(OPTIONS).getSchema('https://json-schema.org/draft/2019-09/schema'),
  '2020-12': () => new Ajv2020(OPTIONS).getSchema('https://json-schema.org/draft/2020-12/schema'),
};
const validators: Partial<Record<Dialect, ValidateFunction>> = {};

const DIALECTS: [RegExp, Dialect][] = [
  [/json-schema\.org\/draft-04\//, 'draft-04'],
  [/json-schema\.org\/draft-0[67]\//, 'draft-07'],
  [/json-schema\.org\/draft\/2019-09\//, '2019-09'],
  [/json-schema\.org\/draft\/2020-12\//, '2020-12'],
];

/** Undefined for a `$schema` that names none of these. MCP reads a schema without one as 2020-12. */
export function dialectOf(schema: unknown): Dialect | undefined {
  const uri = asString(asObject(schema).$schema);
  return uri === undefined ? '2020-12' : DIALECTS.find(([pattern]) => pattern.test(uri))?.[1];
}

function describe({ message = 'is not valid', params }: ErrorObject): string {
  return Array.isArray(params.allowedValues) ? `must be one of ${params.allowedValues.join(', ')}` : message;
}

/**
 * Where a schema breaks a dialect's meta-schema, one violation for each place.
 * The schema is only data here: none of its patterns or references is run, so this needs no worker.
 */
export function metaViolations(schema: unknown, dialect: Dialect): MetaViolation[] {
  const validate = (validators[dialect] ??= COMPILERS[dialect]());
  if (!validate || validate(schema)) return [];
  const errors = validate.errors ?? [];
  // A fault deep within also fails each `anyOf` of the meta-schema above it.
  const above = new Set<string>();
  for (const { instancePath } of errors) {
    for (let end = instancePath.lastIndexOf('/'); end > 0; end = instancePath.lastIndexOf('/', end - 1)) {
      above.add(instancePath.slice(0, end));
    }
  }
  const byPlace = new Map<string, MetaViolation>();
  for (const error of errors) {
    const pointer = error.instancePath;
    if (!above.has(pointer) && !byPlace.has(pointer)) byPlace.set(pointer, { pointer, message: describe(error) });
  }
  return [...byPlace.values()];
}
