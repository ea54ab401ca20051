import { plural, formatCount } from '../format.ts';

/** One difference between two catalogs. */
export interface Change {
  /** True also for a change that could not be judged. */
  breaking: boolean;
  /** A tool's or prompt's name, a resource's URI, or `server`. */
  subject: string;
  kind: 'server' | 'tool' | 'prompt' | 'resource' | 'resource template';
  message: string;
  /** Set where text that a model reads has changed. */
  before?: string;
  after?: string;
}

/** The changes of one subject, with both of its definitions as sorted JSON. A side that does not exist is empty. */
export interface ChangedEntry {
  subject: string;
  kind: Change['kind'];
  changes: Change[];
  oldText: string;
  newText: string;
}

/** `3 changes, 1 breaking`. */
export function summarizeChanges(changes: Pick<Change, 'breaking'>[]): string {
  if (changes.length === 0) return 'No changes';
  const breaking = changes.filter((change) => change.breaking).length;
  return `${plural(changes.length, 'change')}, ${breaking > 0 ? formatCount(breaking) : 'none'} breaking`;
}
