import { LIST_KINDS } from '#shared/catalog.ts';
import type { Health } from '#shared/contract/doctor.ts';
import { summarizeChanges, type ChangedEntry } from '#shared/doctor/changes.ts';
import type { ProbeReport } from '#shared/doctor/report.ts';
import type { Frame } from '#shared/frame.ts';
import { SondeError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import type { Connection } from '#core/connection/connection.ts';
import { noteFaults, type FrameFaults } from '#core/doctor/frame-faults.ts';
import { hidesEntries } from '#core/doctor/list-faults.ts';
import { handshakeFrameOf, neighbourOf, type Observation } from '#core/doctor/observation.ts';
import { runApart, textOnly } from '#core/doctor/worker.ts';
import { dataPath } from '#core/paths.ts';
import { writePrivateFile } from '#core/stored-file.ts';
import { recordedAs, resolvedSpec, storedSignIn } from '../connecting.ts';
import type { Engine } from '../engine.ts';
import { NOT_CONNECTED } from '../servers.ts';

/** Lets the window draw the lists first, and gathers a burst of changes into one check. */
const SETTLE_MS = 100;
let versions = 0;

/** Or the end of the probe's own process would read as the end of the connected one. */
const asProbeFrame = (frame: Frame): Frame =>
  frame.kind === 'event' ? { ...frame, text: `Probe: ${frame.text}` } : frame;

/** One server as the doctor knows it: its latest report, and how its catalog has changed. */
export class Patient {
  health: Health = {};
  report: ProbeReport | undefined;
  changes: ChangedEntry[] = [];
  readonly #engine: Engine;
  readonly #id: string;
  #faults: FrameFaults = new Map();
  #firstFrameAt: number | undefined;
  #startupMs: number | undefined;
  #isCheckDue = false;
  #needsComparing = false;
  #unacceptedText: string | undefined;
  #probing: { controller: AbortController; done: Promise<unknown> } | undefined;

  constructor(engine: Engine, id: string) {
    this.#engine = engine;
    this.#id = id;
  }

  /** The live connection, once its lists have been read. */
  get connection(): Connection | undefined {
    const { connection } = this.#engine.servers.live(this.#id);
    return LIST_KINDS.every((kind) => connection?.lists[kind]) ? connection : undefined;
  }

  onConnecting(): void {
    [this.#faults, this.#firstFrameAt, this.report] = [new Map(), undefined, undefined];
    this.#update({ version: ++versions, score: undefined, flagged: undefined });
  }

  onFrame(frame: Frame): void {
    this.#firstFrameAt ??= performance.now();
    if (noteFaults(this.#faults, frame)) this.checkSoon(false);
  }

  onConnected(): void {
    // The time that the user spent signing in is not the server's.
    const attendedAt = this.#engine.servers.live(this.#id).connection?.link.oauth?.attendedAt ?? 0;
    this.#startupMs = performance.now() - Math.max(this.#firstFrameAt ?? 0, attendedAt);
  }

  /** Runs the checks that send nothing, on what the connection has shown so far. */
  checkSoon(compare: boolean): void {
    this.#needsComparing ||= compare;
    if (this.#isCheckDue) return;
    this.#isCheckDue = true;
    setTimeout(() => {
      this.#isCheckDue = false;
      this.#check().catch((error: unknown) => this.#engine.report(error));
    }, SETTLE_MS);
  }

  async probe(callReadOnly: boolean): Promise<void> {
    await this.cancel();
    const controller = new AbortController();
    const done = this.#probe(callReadOnly, controller.signal);
    this.#probing = { controller, done: done.catch(() => undefined) };
    this.#update({ isProbing: true });
    try {
      await done;
    } catch (error) {
      if (!controller.signal.aborted) throw error;
    } finally {
      if (this.#probing.controller === controller) this.#update({ isProbing: false });
    }
  }

  async cancel(): Promise<void> {
    this.#probing?.controller.abort();
    await this.#probing?.done;
  }

  snapshot(): Promise<string> {
    const { connection } = this;
    if (connection) return runApart('snapshot', connection.identity, textOnly(connection.lists), connection.spec);
    throw new SondeError(NOT_CONNECTED);
  }

  acceptChanges(): void {
    if (this.#unacceptedText) writePrivateFile(this.#keptPath, this.#unacceptedText);
    this.#setChanges([], undefined);
  }

  get #keptPath(): string {
    return dataPath('last-seen', `${encodeURIComponent(this.#id)}.json`);
  }

  #seenOn(connection: Connection): Observation {
    const { spec, identity, link, lists } = connection;
    const catalog = textOnly(lists);
    return {
      serverName: spec.name,
      transport: link.wire.kind,
      identity,
      catalog,
      faults: this.#faults,
      startupMs: this.#startupMs,
      handshakeFrameId: handshakeFrameOf(connection),
    };
  }

  async #check(): Promise<void> {
    const { connection } = this;
    if (!connection) return;
    const seen = this.#seenOn(connection);
    const report = await this.#examine(seen, connection.spec);
    if (this.connection !== connection) return;
    this.#setReport(report);
    if (!this.#needsComparing || Object.values(seen.catalog).some(hidesEntries)) return;
    this.#needsComparing = false;
    // A shared name is a finding for the other server too.
    if (report.findings.some(({ rule }) => rule === 'name-collision')) {
      for (const other of this.#housemates(connection.spec))
        if (other.report?.depth === 'passive') other.checkSoon(false);
    }
    // A catalog that cannot be made into a snapshot has a finding that says why.
    const text = await this.snapshot().catch(() => undefined);
    if (text) this.#setChanges(await runApart('changesSinceKept', this.#keptPath, text), text);
  }

  /** On a connection of its own, since it ends the server and may crash it. */
  async #probe(callReadOnly: boolean, signal: AbortSignal): Promise<void> {
    const [spec, { observe, tryOut }] = await Promise.all([
      resolvedSpec(this.#engine, this.#id),
      import('#core/doctor/observe.ts'),
    ]);
    const { onWire, onFrame } = recordedAs(this.#engine, { id: this.#id, name: spec.name });
    const options = { timeoutMs: spec.options?.timeoutMs, auth: storedSignIn(this.#engine), signal, callReadOnly };
    let seen = await observe(spec, { ...options, onWire, onFrame: (frame) => onFrame(asProbeFrame(frame)) });
    const { connection } = this;
    // A server that holds a port or a lock cannot run twice, so the one that is running is tried instead.
    if (!seen.identity && connection) seen = { ...this.#seenOn(connection), ...(await tryOut(connection, options)) };
    const report = await this.#examine({ ...seen, catalog: textOnly(seen.catalog) }, spec);
    if (!signal.aborted) this.#setReport(report);
  }

  #examine(seen: Observation, spec: ServerSpec): Promise<ProbeReport> {
    const { redactor } = this.#engine;
    // The worker knows the entry's secrets, but not the tokens of a sign-in.
    const faults = new Map(
      [...seen.faults].map(([code, fault]) => [code, { ...fault, text: redactor.redact(fault.text) }]),
    );
    const neighbours = this.#housemates(spec).flatMap(({ connection }) =>
      connection ? neighbourOf(connection.spec.name, connection.lists.tools) : [],
    );
    return runApart('examine', { ...seen, faults }, spec, neighbours);
  }

  /** The connected servers of the same config, which one client would load together. */
  #housemates({ origin }: ServerSpec): Patient[] {
    const { all } = this.#engine.part(patientsOf);
    return [...all.values()].filter(
      (other) => other !== this && origin?.file && other.connection?.spec.origin?.file === origin.file,
    );
  }

  #setReport(report: ProbeReport): void {
    this.report = report;
    const flagged = report.tools.flatMap(({ name, findings, verdict }): NonNullable<Health['flagged']> =>
      verdict === 'ok' ? [] : [[name, findings, verdict]],
    );
    this.#update({ version: ++versions, score: report.score, flagged });
  }

  #setChanges(entries: ChangedEntry[], text: string | undefined): void {
    const all = entries.flatMap(({ changes }) => changes);
    [this.changes, this.#unacceptedText] = [entries, all.length > 0 ? text : undefined];
    const changes = {
      summary: summarizeChanges(all),
      breaking: all.some(({ breaking }) => breaking),
      rewords: all.some(({ after }) => after),
    };
    this.#update({ changes: all.length > 0 ? changes : undefined });
  }

  #update(changes: Health): void {
    this.health = { ...this.health, ...changes };
    this.#engine.emit('doctor.health', { id: this.#id, health: this.health });
  }
}

export function patientsOf(engine: Engine): { all: Map<string, Patient>; get: (id: string) => Patient } {
  const all = new Map<string, Patient>();
  engine.onShutDown(() => Promise.all([...all.values()].map((patient) => patient.cancel())));
  return { all, get: (id) => all.get(id) ?? (all.set(id, new Patient(engine, id)).get(id) as Patient) };
}
