import { LIST_KINDS, type Catalog } from '#shared/catalog.ts';
import { JobWorker } from '../schema/job-worker.ts';
import type { DoctorJobs } from './doctor.entry.ts';

const TIME_LIMIT_MS = 60_000;
const worker = new JobWorker<DoctorJobs>('doctor', import.meta.dirname);

export function runApart<Job extends keyof DoctorJobs>(
  job: Job,
  ...args: Parameters<DoctorJobs[Job]>
): Promise<Awaited<ReturnType<DoctorJobs[Job]>>> {
  return worker.run(job, args, TIME_LIMIT_MS);
}

/** A catalog as `runApart` takes it. A list that has not been read is empty. */
export function textOnly(lists: Partial<Catalog>): Catalog {
  const slim = LIST_KINDS.map((kind) => {
    const { entries = [], pages = 0, problem } = lists[kind] ?? {};
    return [kind, { pages, problem, entries: entries.map((entry) => ({ ...entry, value: {} })) }];
  });
  return Object.fromEntries(slim) as Catalog;
}
