import { statSync, watch } from 'node:fs';
import { basename, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Recording } from '#shared/contract/tap.ts';
import type { Frame } from '#shared/frame.ts';
import { Replayer } from '#core/capture/exchanges.ts';
import type { TapSession } from '#core/capture/format.ts';
import { readCapture } from '#core/capture/reader.ts';
import { type Progress, TapFollower } from '#core/tap/follower.ts';
import type { Engine } from '../engine.ts';
import { recall, remember } from '../memory.ts';

type Known = Recording & { session?: TapSession };

const MEMORY_KEY = 'engine/recordings';
const GATHER_MS = 25;
/** File events can be missed, on Windows while a file is open and on network drives always. */
const POLL_MS = 2000;
const PROGRESS_EVERY_MS = 100;

function recordingOf(session: TapSession): Omit<Known, 'frames' | 'lastTime'> {
  const { server, client = 'Unnamed client' } = session;
  return { id: `tap:${client}/${server}`, kind: 'tap', server, from: client, session };
}

/** Feeds the traffic store with what taps record and with captures that are opened. */
export class Recordings {
  readonly #engine: Engine;
  readonly #known: Map<string, Known>;
  readonly #follower: TapFollower;
  #look: { again: boolean } | undefined;
  #hasNews = false;
  #isClosed = false;

  constructor(engine: Engine) {
    this.#engine = engine;
    const { known = [], files = [] } = recall<{ known: Known[]; files: Progress[] }>(engine, MEMORY_KEY) ?? {};
    this.#known = new Map(known.map((each) => [each.id, each]));
    this.#follower = new TapFollower(files, (session, frames) => {
      this.#store(recordingOf(session), frames);
    });
    engine.onShutDown(() => {
      this.#save();
      this.#isClosed = true;
    });
    void this.#follow();
  }

  /** Newest first, without those whose traffic was cleared. */
  list(): Recording[] {
    const stored = new Set(this.#engine.traffic.sources().map(({ id }) => id));
    for (const id of this.#known.keys()) if (!stored.has(id)) this.#known.delete(id);
    return [...this.#known.values()]
      .map((recording) => ({ ...recording, session: undefined }))
      .toSorted((a, b) => b.lastTime - a.lastTime);
  }

  get(id: string): Known | undefined {
    return this.#known.get(id);
  }

  remove(id: string): void {
    this.#engine.traffic.clear(id);
    this.#follower.forget((session) => recordingOf(session).id === id);
    this.#known.delete(id);
    this.#save();
  }

  /** What was read before a stop stays. Opening a file again replaces what it brought the last time. */
  async openCapture(
    given: string,
    signal: AbortSignal,
  ): Promise<{ ids: string[]; frames: number; damaged: number; isStopped: boolean }> {
    const path = resolve(given);
    const [name, totalBytes] = [basename(path), statSync(path, { throwIfNoEntry: false })?.size ?? 0];
    const [replayer, sessions, ids] = [new Replayer(), new Map<string, TapSession>(), new Set<string>()];
    let [frames, damaged, reportedAt] = [0, 0, 0];
    for await (const batch of readCapture(path)) {
      if (signal.aborted || this.#isClosed) break;
      for (const session of batch.sessions) sessions.set(session.server, session);
      for (const captured of batch.frames) {
        const { server } = captured;
        const id = `capture:${path}:${server}`;
        if (!ids.has(id) && this.#known.has(id)) this.remove(id);
        ids.add(id);
        this.#add(
          { id, kind: 'capture', server, from: name, session: sessions.get(server) },
          replayer.replay(captured),
        );
      }
      this.#engine.traffic.flush();
      frames += batch.frames.length;
      damaged += batch.damaged;
      if (performance.now() - reportedAt < PROGRESS_EVERY_MS) continue;
      reportedAt = performance.now();
      this.#engine.emit('tap.opening', { name, bytes: batch.offset, totalBytes, frames });
    }
    this.#save();
    return { ids: [...ids], frames, damaged, isStopped: signal.aborted };
  }

  #add(recording: Omit<Known, 'frames' | 'lastTime'>, frames: Frame[]): void {
    const known = this.#known.get(recording.id) ?? { ...recording, frames: 0, lastTime: 0 };
    const source = { id: known.id, name: known.kind === 'tap' ? `${known.from} → ${known.server}` : known.server };
    for (const frame of frames) this.#engine.traffic.add(source, frame);
    known.frames += frames.length;
    known.lastTime = frames.at(-1)?.time ?? known.lastTime;
    known.session = recording.session;
    this.#known.set(known.id, known);
  }

  /** Written at once, so that reading a long backlog keeps pace with the store. */
  #store(recording: Omit<Known, 'frames' | 'lastTime'>, frames: Frame[]): void {
    if (this.#isClosed || frames.length === 0) return;
    this.#add(recording, frames);
    this.#engine.traffic.flush();
    this.#hasNews = true;
  }

  #save(): void {
    if (this.#isClosed) return;
    this.#engine.emit('tap.recordings', this.list());
    remember(this.#engine, MEMORY_KEY, { known: [...this.#known.values()], files: this.#follower.progress() });
  }

  async #follow(): Promise<void> {
    await this.#catchUp();
    const look = (): void => void this.#catchUp().catch(() => undefined);
    setInterval(look, POLL_MS).unref();
    watch(this.#follower.folder, { persistent: false }, look).on('error', () => undefined);
  }

  async #catchUp(): Promise<void> {
    if (this.#look) return void (this.#look.again = true);
    const look = { again: true };
    this.#look = look;
    try {
      while (look.again && !this.#isClosed) {
        look.again = false;
        await this.#follower.catchUp();
        if (this.#hasNews) this.#save();
        this.#hasNews = false;
        await delay(GATHER_MS);
      }
    } finally {
      this.#look = undefined;
    }
  }
}
