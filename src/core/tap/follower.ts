import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Frame } from '#shared/frame.ts';
import { InputError } from '#shared/problem.ts';
import { Replayer } from '../capture/exchanges.ts';
import type { TapSession } from '../capture/format.ts';
import { readCapture } from '../capture/reader.ts';
import { dataPath } from '../paths.ts';
import { FINDINGS } from '../wire/frame-findings.ts';
import { clientNameIn } from './client-name.ts';
import { TAPS_FOLDER } from './recording.ts';

/** How far one recording has been read. */
export interface Progress {
  name: string;
  offset: number;
  session?: TapSession;
}

type Deliver = (session: TapSession, frames: Frame[]) => void;

/** A client names itself in its first message. A server's first words wait this long for that, so as to be filed with it. */
const NAME_WAIT_MS = 1500;

/** Reads what taps have recorded since it last looked, also while the app was closed. */
export class TapFollower {
  readonly folder = dataPath(TAPS_FOLDER);
  readonly #replayer = new Replayer();
  readonly #deliver: Deliver;
  /** Sessions whose requests were read in an earlier run, so that their answers cannot be paired now. */
  readonly #resumed: Set<string | undefined>;
  readonly #files: Map<string, Progress>;

  constructor(earlier: Progress[], deliver: Deliver) {
    this.#files = new Map(earlier.map((file) => [file.name, file]));
    this.#resumed = new Set(earlier.map(({ session }) => session?.id));
    this.#deliver = deliver;
  }

  /** Never call it while it runs. */
  async catchUp(): Promise<void> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const names = new Set(
      readdirSync(this.folder)
        .filter((name) => name.endsWith('.jsonl'))
        .toSorted(),
    );
    for (const name of this.#files.keys()) if (!names.has(name)) this.#files.delete(name);
    for (const name of names) {
      const progress = this.#files.get(name) ?? { name, offset: 0 };
      this.#files.set(name, progress);
      const stats = statSync(join(this.folder, name), { throwIfNoEntry: false });
      if (!stats || stats.size <= progress.offset) continue;
      try {
        await this.#read(progress, Math.abs(Date.now() - stats.mtimeMs) < NAME_WAIT_MS);
      } catch (error) {
        // A damaged or newer recording is left alone, and hides no other.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  /** Deletes the files of these sessions. A tap that still runs begins a new one. */
  forget(matches: (session: TapSession) => boolean): void {
    for (const { name, session } of this.#files.values())
      if (session && matches(session)) rmSync(join(this.folder, name), { force: true });
  }

  /** What to give the next run as `earlier`. */
  progress(): Progress[] {
    return [...this.#files.values()];
  }

  async #read(progress: Progress, isFresh: boolean): Promise<void> {
    for await (const batch of readCapture(join(this.folder, progress.name), { from: progress.offset, growing: true })) {
      const session = (progress.session ??= batch.sessions[0]);
      if (session) {
        for (const frame of batch.frames) session.client ??= clientNameIn(frame);
        const isStarting = progress.offset === 0 && batch.frames.every(({ direction }) => direction !== 'out');
        if (isStarting && isFresh && session.client === undefined) return;
        const frames = batch.frames.flatMap((frame) => this.#replayer.replay(frame));
        if (this.#resumed.has(session.id)) for (const frame of frames) forgiveUnpaired(frame);
        this.#deliver(session, frames);
      }
      progress.offset = batch.offset;
    }
  }
}

function forgiveUnpaired(frame: Frame): void {
  if (frame.finding?.code === FINDINGS.unknownId.code)
    Object.assign(frame, { finding: undefined, failed: frame.status !== 'ok' });
}
