import { formatBytes } from '#shared/format.ts';
import type { Frame } from '#shared/frame.ts';
import { messageOf } from '#shared/problem.ts';
import { serverSpec } from '#shared/server.ts';
import { captureHeader, captureLine, type TapSession } from '../capture/format.ts';
import { Redactor } from '../secrets/redactor.ts';
import { LineSplitter } from '../wire/line-splitter.ts';
import { Recorder } from '../wire/recorder.ts';
import { clientNameIn } from './client-name.ts';
import type { RecordingFile } from './recording-file.ts';
import type { Channel } from './relay.ts';

/** What the tap hands to its recorder. `lost` stands for bytes that went through while the recorder was behind. */
export type TapEvent = { time: number } & (
  | { channel: Channel; bytes: Uint8Array }
  | { channel: Channel; lost: number; endsLine: boolean }
  | { note: string; status?: string; failed?: boolean; isLast?: boolean }
);

const MAX_WAITING_LINES = 5000;
const CHANNELS: Channel[] = ['stdin', 'stdout', 'stderr'];

/** Turns the chunks of one tapped session into the redacted lines of a capture. */
export class SessionRecorder {
  readonly #session: TapSession;
  readonly #file: RecordingFile;
  readonly #onFailure: (reason: string) => void;
  readonly #redactor = new Redactor();
  readonly #recorder = new Recorder((frame) => this.#keep(frame));
  readonly #splitters = Object.fromEntries(CHANNELS.map((channel) => [channel, this.#splitter(channel)])) as Record<
    Channel,
    LineSplitter
  >;
  #lines: string[] = [];
  #time = 0;
  #unwritten = 0;

  /** `env` is the server's whole environment, which says what is secret. */
  constructor(
    session: TapSession,
    env: Record<string, string>,
    file: RecordingFile,
    onFailure: (reason: string) => void,
  ) {
    this.#redactor.addServer(serverSpec({ name: '', args: session.args, env }));
    this.#session = this.#redactor.redactValue(session);
    this.#file = file;
    this.#onFailure = onFailure;
  }

  add(events: TapEvent[]): void {
    for (const event of events) {
      const time = (this.#time = event.time);
      if ('bytes' in event)
        this.#splitters[event.channel].push(
          Buffer.from(event.bytes.buffer, event.bytes.byteOffset, event.bytes.length),
        );
      else if ('lost' in event) {
        // The rest of a line with a hole in it goes too, since half a secret could not be redacted.
        this.#splitters[event.channel].skipLine(event.endsLine);
        this.#noteGap(`${formatBytes(event.lost)} went through too fast to be recorded.`);
      } else {
        if (event.isLast) for (const channel of CHANNELS) this.#splitters[channel].flush();
        this.#recorder.note('local', 'event', event.note, { time, status: event.status, failed: event.failed });
      }
    }
    this.#write();
  }

  #splitter(channel: Channel): LineSplitter {
    return new LineSplitter(
      (line) => {
        const context = { time: this.#time };
        if (channel === 'stderr') this.#recorder.note('in', 'stderr', line, context);
        else this.#recorder.record(channel === 'stdin' ? 'out' : 'in', line, context);
      },
      () => this.#noteGap('A line past the limit on size went through unrecorded.'),
    );
  }

  #noteGap(reason: string): void {
    this.#recorder.note('local', 'gap', reason, { time: this.#time });
  }

  #keep(frame: Frame): void {
    const text = this.#redactor.redact(frame.text);
    this.#session.client ??= clientNameIn({ ...frame, text });
    this.#lines.push(captureLine(this.#session.server, { ...frame, text }, this.#session.id));
    if (this.#lines.length >= MAX_WAITING_LINES) this.#write();
  }

  /** A failed write loses only its own lines. Once the disk has room again, a gap marks the place. */
  #write(): void {
    const lines = this.#lines.splice(0);
    if (lines.length === 0) return;
    const { server, id } = this.#session;
    const text = `Frames that could not be saved: ${this.#unwritten}.`;
    const gap =
      this.#unwritten > 0
        ? `\n${captureLine(server, { time: this.#time, direction: 'local', kind: 'gap', text }, id)}`
        : '';
    try {
      this.#file(gap + lines.join(''), () => captureHeader(this.#session));
      this.#unwritten = 0;
    } catch (error) {
      this.#unwritten += lines.length;
      this.#onFailure(messageOf(error));
    }
  }
}
