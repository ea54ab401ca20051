// Judging and comparing a large catalog takes a while, so the app does it here, off the engine's thread.
import { asObject, LIST_KINDS, type Catalog, type ServerIdentity } from '#shared/catalog.ts';
import type { ServerSpec } from '#shared/server.ts';
import { serveJobs } from '../schema/job-worker.ts';
import { Redactor } from '../secrets/redactor.ts';
import { changesSinceKept } from './catalog-memory.ts';

import { changedEntries } from './diff/diff.ts';
import { examine } from './examine.ts';
import type { Neighbour, Observation } from './observation.ts';
import { parseSnapshot, readSnapshot, snapshotText } from './snapshot.ts';

/** Entries arrive with their text alone, which crosses between threads far faster than their values. */
function parsed(catalog: Catalog): Catalog {
  for (const kind of LIST_KINDS)
    for (const entry of catalog[kind].entries) entry.value = asObject(JSON.parse(entry.text));
  return catalog;
}

const jobs = {
  examine: (observation: Observation, spec: ServerSpec, neighbours: Neighbour[]) =>
    examine({ ...observation, catalog: parsed(observation.catalog) }, Redactor.forServers([spec]), neighbours),
  snapshot: (identity: ServerIdentity, catalog: Catalog, spec: ServerSpec) =>
    snapshotText(identity, catalog, Redactor.forServers([spec])),
  changesSinceKept,
  compare: (file: string, other: { file: string } | { text: string }) =>
    changedEntries(readSnapshot(file), 'file' in other ? readSnapshot(other.file) : parseSnapshot(other.text)),
};

export type DoctorJobs = typeof jobs;

serveJobs(jobs);
