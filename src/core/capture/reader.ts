import { createReadStream } from 'node:fs';
import { asObject } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError, messageOf, SondeError } from '#shared/problem.ts';
import {
  CAPTURE_FORMAT,
  CAPTURE_VERSION,
  type CapturedFrame,
  capturedFrameOf,
  type TapSession,
  tapSessionOf,
} from './format.ts';

export interface CaptureBatch {
  frames: CapturedFrame[];
  /** From the headers among these lines. */
  sessions: TapSession[];
  /** How many of these lines were damaged, and so left out. */
  damaged: number;
  /** The byte after the last line read. */
  offset: number;
}

interface ReadOptions {
  /** Where an earlier read stopped. */
  from?: number;
  /** The file is still being written, so a last line without its end is left for the next read. */
  growing?: boolean;
  signal?: AbortSignal;
}

const CHUNK_BYTES = 256 * 1024;
const MAX_LINE_BYTES = 400e6;
const NEWLINE = 0x0a;

/** What editors and chats make of a capture, told by the first line: the cause, and the way back. */
const MANGLINGS: [RegExp, reason: string, fix: string][] = [
  [/\r/, 'its lines end in a carriage return alone', 'Save it with LF or CRLF line ends.'],
  [/^```/, 'it starts with a Markdown code fence', 'Delete the lines of ``` around it.'],
  [/^(?:\/[/*]|#)/, 'it starts with a comment', 'Delete the comment.'],
  [/^\[\s*(?:\{|$)/, 'it is a JSON array, and a capture has one object on each line', "Convert it with jq -c '.[]'."],
  [/^\{$/, 'it is indented JSON, and a capture has one object on each line', 'If it was one, convert it with jq -c.'],
];

function lacksHeader(path: string, firstLine: string): InputError {
  const header = JSON.stringify({ format: CAPTURE_FORMAT, version: CAPTURE_VERSION });
  const [, reason = `its first line is not ${header}`, fix] = MANGLINGS.find(([sign]) => sign.test(firstLine)) ?? [];
  return notACapture(path, reason, fix);
}

function notACapture(path: string, reason: string, fix?: string): InputError {
  return new InputError({
    code: 'not-a-capture',
    message: `${path} is not a Sonde capture: ${reason}.`,
    fix: fix ?? 'Make one with Export in the Traffic panel, or with `sonde tap --out FILE -- COMMAND`.',
  });
}

/** Runs of whole lines. Decoding and splitting a run at once is far quicker than line by line. */
async function* runsOfLines(path: string, { from = 0, growing, signal }: ReadOptions): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  for await (const chunk of createReadStream(path, {
    start: from || undefined,
    highWaterMark: CHUNK_BYTES,
    signal,
  }) as AsyncIterable<Buffer>) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]);
      held = [];
    }
    if (end < chunk.length) held.push(chunk.subarray(end));
    if (held.length * CHUNK_BYTES > MAX_LINE_BYTES) throw notACapture(path, 'it has a line of more than 400 MB');
  }
  if (held.length > 0 && !growing) yield Buffer.concat(held);
}

/** Streams a capture of any size in small batches. A damaged line is counted, and never hides the rest. */
export async function* readCapture(path: string, options: ReadOptions = {}): AsyncGenerator<CaptureBatch> {
  let offset = options.from ?? 0;
  let hasHeader = offset > 0;
  try {
    for await (const run of runsOfLines(path, options)) {
      if (offset === 0 && run.subarray(0, 4).includes(0))
        throw notACapture(path, 'it is UTF-16 or binary, and a capture must be saved as UTF-8');
      offset += run.length;
      const batch: CaptureBatch = { frames: [], sessions: [], damaged: 0, offset };
      for (const untrimmed of run.toString().split('\n')) {
        // Trimming also takes off a byte order mark and a carriage return.
        const text = untrimmed.trim();
        if (!text) continue;
        const line = asObject(tryParseJson(text));
        if (line.format === CAPTURE_FORMAT) {
          if (Number(line.version) > CAPTURE_VERSION) throw newerCapture(path);
          if (line.version !== CAPTURE_VERSION)
            throw notACapture(path, `its "version" is not the number ${CAPTURE_VERSION}`);
          const session = tapSessionOf(line);
          if (session) batch.sessions.push(session);
          hasHeader = true;
          continue;
        }
        if (!hasHeader) throw lacksHeader(path, text);
        const frame = capturedFrameOf(line);
        if (frame) batch.frames.push(frame);
        else batch.damaged++;
      }
      yield batch;
    }
  } catch (cause) {
    if (cause instanceof SondeError || options.signal?.aborted) throw cause;
    const message = `Could not read the capture ${path}: ${messageOf(cause)}`;
    throw new InputError(
      { code: 'unreadable-capture', message, fix: 'Check the path, and that you may read the file.' },
      { cause },
    );
  }
  if (!hasHeader && !options.growing) throw notACapture(path, 'it is empty');
}

function newerCapture(path: string): InputError {
  return new InputError({
    code: 'newer-format',
    message: `${path} is a capture from a newer version of Sonde.`,
    fix: 'Update Sonde to open it.',
  });
}
