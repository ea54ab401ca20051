import { z } from 'zod';
import { type Assertion, type Check, CHECKS, type RequestResult, type SavedRequest } from '../collections/model.ts';
import type { Problem } from '../problem.ts';
import { takes } from './index.ts';

export interface CollectionSummary {
  path: string;
  name: string;
  /** Changes with the file. */
  revision: string;
  requests: number;
  environments: string[];
  /** Why the file cannot be read just now. */
  problem?: Problem;
}

export interface CollectionContents {
  revision: string;
  servers: string[];
  requests: SavedRequest[];
}

/** What a run would do, for a user who has not agreed to it yet. */
export interface Consent {
  /** Sent back to agree to exactly this. */
  token: string;
  servers: { name: string; lines: string[] }[];
  /** The secrets and variables that the file refers to. */
  reads: string[];
}

const path = z.string();
const request = z.object({
  name: z.string(),
  server: z.string(),
  kind: z.enum(['tool', 'resource', 'prompt']),
  target: z.string(),
  argumentsText: z.string().optional(),
  expect: z.array(
    z.object({
      check: z.enum(Object.keys(CHECKS) as Check[]),
      path: z.string().optional(),
      valueText: z.string().optional(),
    }),
  ),
  capture: z.array(z.object({ name: z.string(), path: z.string() })),
}) satisfies z.ZodType<SavedRequest>;
const place = { path, revision: z.string(), index: z.int().min(0) };

export const channels = {
  list: takes(z.void()).gives<CollectionSummary[]>(),
  get: takes(path).gives<CollectionContents>(),
  /** Adds a file to the list. It runs nothing. */
  open: takes(path).gives<string>(),
  /** Makes an empty one in the data folder, and gives its path. */
  create: takes(z.string().trim().min(1)).gives<string>(),
  /** Asks where to, such as into a repository. Null if the user cancels. */
  move: takes(path).gives<string | null>(),
  /** Takes it off the list. The file stays. */
  close: takes(path).gives(),
  /** Appends a call from the window, with its server. */
  add: takes(z.object({ path, serverId: z.string(), request })).gives(),
  /** An index past the end appends. */
  put: takes(z.object({ ...place, request })).gives(),
  remove: takes(z.object(place)).gives(),
  swapWithNext: takes(z.object(place)).gives(),
  /** Assertions that a finished call passes. */
  suggest: takes(z.string()).gives<Assertion[]>(),
  /** Results arrive as events. Without the user's consent it runs nothing, and gives what to ask. */
  run: takes(
    z.object({ path, revision: z.string(), only: z.array(z.int()).optional(), consent: z.string().optional() }),
  ).gives<Consent | null>(),
  stop: takes(path).gives(),
};

declare module './index.ts' {
  interface Contract {
    collections: typeof channels;
  }
  interface Events {
    'collections.changed': CollectionSummary[];
    'collections.results': { path: string; results: RequestResult[] };
  }
}
