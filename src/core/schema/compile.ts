import { Ajv, type AnySchema, type Options, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { asObject, asString, isObject } from '#shared/catalog.ts';

/** Patterns written for Python or Go often hold escapes, such as `\_`, that only the older syntax allows. */
function lenientRegExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const OPTIONS: Options = {
  strict: false,
  allErrors: true,
  logger: false,
  ownProperties: true,
  validateSchema: false,
  inlineRefs: false,
  // Or 0.3 is no multiple of 0.1.
  multipleOfPrecision: 9,
  code: { optimize: false, regExp: Object.assign(lenientRegExp, { code: 'lenientRegExp' }) },
};

/** An ajv for the schema's own dialect. MCP reads a schema that names none as 2020-12. */
function ajvFor(schema: unknown): Ajv {
  const dialect = asString(asObject(schema).$schema) ?? '';
  const Dialect = /draft-0\d/.test(dialect) ? Ajv : dialect.includes('2019-09') ? Ajv2019 : Ajv2020;
  // Draft-04's `id` only names a schema, yet ajv refuses it.
  return addFormats(new Dialect(OPTIONS).removeKeyword('id'));
}

/** Only for use inside a `JobWorker`: both compiling and validating can take without end. Nothing is fetched. */
export function compileSchema(schema: unknown): ValidateFunction {
  // `$async` is ajv's own keyword, and would make every value pass.
  if (isObject(schema)) delete schema.$async;
  return ajvFor(schema).compile(schema as AnySchema) as ValidateFunction;
}
