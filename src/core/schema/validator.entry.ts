import type { ErrorObject, ValidateFunction } from 'ajv';
import { messageOf } from '#shared/problem.ts';
import type { SchemaViolation, Validation } from '#shared/schema/validation.ts';
import { compileSchema } from './compile.ts';
import { serveJobs } from './job-worker.ts';

const MAX_VIOLATIONS = 100;
const MAX_DETAIL_LENGTH = 200;

let latest: { schemaText: string; check: ValidateFunction } | undefined;

function violationOf({ instancePath, message = 'is not valid', params }: ErrorObject): SchemaViolation {
  const detail: unknown =
    params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue;
  const suffix = detail === undefined ? '' : `: ${JSON.stringify(detail).slice(0, MAX_DETAIL_LENGTH)}`;
  return { pointer: instancePath, message: message + suffix };
}

function validate(schemaText: string, valueText: string): Validation {
  let value: unknown;
  try {
    value = JSON.parse(valueText);
  } catch (error) {
    return { valid: false, errors: [{ pointer: '', message: `is not JSON: ${messageOf(error)}` }] };
  }
  try {
    if (latest?.schemaText !== schemaText) latest = { schemaText, check: compileSchema(JSON.parse(schemaText)) };
    if (latest.check(value)) return { valid: true };
    return { valid: false, errors: (latest.check.errors ?? []).slice(0, MAX_VIOLATIONS).map(violationOf) };
  } catch (error) {
    const cause =
      error instanceof RangeError ? 'it refers to itself without end, or nests too deeply' : messageOf(error);
    return {
      problem: {
        code: 'schema-unusable',
        message: `The schema cannot be used: ${cause}.`,
        fix: 'Correct the schema on the server. Each $ref must point within it, as Sonde fetches none.',
      },
    };
  }
}

const jobs = { validate };
export type ValidatorJobs = typeof jobs;
serveJobs(jobs);
