import { problemOf } from '#shared/problem.ts';
import type { Validation } from '#shared/schema/validation.ts';
import { JobWorker } from './job-worker.ts';
import type { ValidatorJobs } from './validator.entry.ts';

const BASE_TIME_LIMIT_MS = 3000;
/** A large value gets one more second for each megabyte. */
const CHARACTERS_PER_MS = 1000;

const worker = new JobWorker<ValidatorJobs>('validator', import.meta.dirname);

/** Checks JSON text against a schema, off this thread. It never rejects. */
export function validateValue(schemaText: string, valueText: string): Promise<Validation> {
  const timeLimitMs = BASE_TIME_LIMIT_MS + (schemaText.length + valueText.length) / CHARACTERS_PER_MS;
  return worker
    .run('validate', [schemaText, valueText], timeLimitMs)
    .catch((error: unknown) => ({ problem: problemOf(error) }));
}
