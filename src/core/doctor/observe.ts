import { setTimeout as delay } from 'node:timers/promises';
import { LIST_KINDS, type Catalog } from '#shared/catalog.ts';

import { problemOf, SondeError } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import type { ServerSpec } from '#shared/server.ts';
import { Connection, withConnection, type ConnectOptions } from '../connection/connection.ts';
import { LISTS } from '../connection/lists.ts';
import { CANCELLED, DEFAULT_TIMEOUT_MS } from '../connection/negotiate.ts';
import { SLOW_ROUND_TRIP_MS } from './checks/latency.ts';
import { noteFaults } from './frame-faults.ts';
import { handshakeFrameOf, unreached, type Observation, type Trial } from './observation.ts';

export interface ObserveOptions extends ConnectOptions {
  /** Also call the tools that are marked read-only. */
  callReadOnly?: boolean;
}

const SAMPLES = 5;
/** Once this is spent, a slow server gets only the two samples that a verdict needs. */
const SAMPLING_MS = 2000;
/** How long silence must last to count as no answer, beyond what the server has shown that it needs. */
const PATIENCE_MS = 5000;
/** A request that is still unanswered after this no longer holds up the next. */
const STAGGER_MS = 300;

async function sample(ask: () => Promise<Reply>, count: number): Promise<Reply[]> {
  const replies: Reply[] = [];
  const deadline = performance.now() + SAMPLING_MS;
  while (replies.length < count && (replies.length < 2 || performance.now() < deadline)) {
    replies.push(await ask());
    if (!replies.at(-1)?.text) break;
  }
  return replies;
}

/** Sends the requests that no ordinary client needs, the likeliest to upset a server last. It calls no tool unasked. */
async function runTrial(
  connection: Connection,
  catalog: Catalog,
  listMs: number,
  options: ObserveOptions,
): Promise<Trial> {
  const { signal, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const limits = { signal, timeoutMs: Math.min(timeoutMs, PATIENCE_MS + 4 * listMs) };
  const trial: Trial = { pings: [], relists: [], undeclared: [] };
  const pending: Promise<unknown>[] = [];
  const step = async (run: () => Promise<unknown>): Promise<void> => {
    if (connection.link.lostTo || signal?.aborted) return;
    pending.push(run());
    await Promise.race([pending.at(-1), delay(STAGGER_MS, undefined, { ref: false })]);
  };
  if (options.callReadOnly) {
    const { callReadOnlyTools } = await import('./read-only-calls.ts');
    trial.calls = await callReadOnlyTools(connection, catalog.tools.entries, { signal, timeoutMs });
  }
  const ping = connection.identity.era === 'modern' ? 'server/discover' : 'ping';
  await step(async () => (trial.pings = await sample(() => connection.request(ping, undefined, limits), SAMPLES)));

  const kind = LIST_KINDS.find((each) => catalog[each].pages > 0 && !catalog[each].problem);
  const list = (params?: string): Promise<Reply> => connection.request(LISTS[kind ?? 'tools'].method, params, limits);
  // One slow listing may be a cold cache or a busy machine, so it is taken again before it counts.
  if (kind && listMs > SLOW_ROUND_TRIP_MS) await step(async () => (trial.relists = await sample(list, 2)));

  const { url, headers, options: own } = connection.spec;
  if (url) {
    const { readSite } = await import('../discovery/site/read.ts');
    const site = { ...limits, headers, remote: own?.remote };
    await step(async () => (trial.site = { ...(await readSite(url, site)), endpoint: url }));
  }

  const undeclared = LIST_KINDS.filter((each) => each !== 'resourceTemplates' && !connection.declares(each));
  const tryUndeclared = async (each: (typeof undeclared)[number]): Promise<void> => {
    const found = await connection.list(each, limits);
    if (found.entries.length === 0) return;
    // They are examined like any others, or declaring them would seem to make the server worse.
    catalog[each] = found;
    trial.undeclared.push(each);
  };
  await step(() => Promise.all(undeclared.map(tryUndeclared)));
  if (kind)
    await step(async () => (trial.badCursor = { kind, reply: await list('{"cursor":"sonde-made-up-cursor"}') }));
  await step(async () => (trial.unknownMethod = await connection.request('sonde/no-such-method', undefined, limits)));
  await Promise.all(pending);
  return trial;
}

async function refusesOlderHandshake(spec: ServerSpec, options: ConnectOptions): Promise<boolean> {
  const older: ServerSpec = { ...spec, options: { ...spec.options, revision: '2025-11-25' } };
  return withConnection(older, options, async () => false).catch(() => true);
}

/** Lists a connected server's catalog and sends the requests of a full probe. It leaves the connection open. */
export async function tryOut(
  connection: Connection,
  options: ObserveOptions,
): Promise<Pick<Observation, 'catalog' | 'failure'> & { trial: Trial }> {
  const started = performance.now();
  const catalog = await connection.catalog({ signal: options.signal });
  const trial = await runTrial(connection, catalog, performance.now() - started, options);
  if (connection.identity.era === 'modern' && connection.link.wire.kind === 'http') {
    trial.isModernOnly = await refusesOlderHandshake(connection.spec, options);
  }
  return { catalog, trial, failure: connection.link.lostTo };
}

/** Connects, tries the server out and disconnects. Whatever the server does is in the result; only cancelling throws. */
export async function observe(spec: ServerSpec, options: ObserveOptions = {}): Promise<Observation> {
  const seen = unreached(spec);
  const { signal } = options;
  const onFrame: ConnectOptions['onFrame'] = (frame) => {
    noteFaults(seen.faults, frame);
    seen.lastFrameId = frame.id;
    options.onFrame?.(frame);
  };
  const started = performance.now();
  let connection: Connection | undefined;
  try {
    connection = await Connection.open(spec, { ...options, onFrame });
    const startupMs = performance.now() - started;
    Object.assign(seen, { identity: connection.identity, transport: connection.link.wire.kind, startupMs });
    seen.handshakeFrameId = handshakeFrameOf(connection);
    const { trial } = Object.assign(seen, await tryOut(connection, options));
    // On Windows a server's tree must be ended while its root lives, so it cannot be left to exit by itself.
    const canWait = !seen.failure && !signal?.aborted && process.platform !== 'win32';
    if (canWait) trial.end = await connection.close(PATIENCE_MS);
  } catch (error) {
    seen.failure = problemOf(error);
  } finally {
    await connection?.close();
  }
  if (signal?.aborted) throw new SondeError(CANCELLED);
  return seen;
}
