import type { JSONRPCMessage, TransportSendOptions } from '@modelcontextprotocol/client';
import type { Frame } from '#shared/frame.ts';
import type { Problem } from '#shared/problem.ts';
import type { TransportKind } from '#shared/server.ts';
import type { WireData } from './line-splitter.ts';
import type { FrameContext, RecordedMessage, Recorder } from './recorder.ts';

/** How a wire reports what passes over it. */
export interface WireHost {
  /** For what is only recorded, such as stderr. */
  recorder: Recorder;
  sent(data: WireData, context?: FrameContext): Frame | undefined;
  /** Records data from the server, and hands its messages on. */
  received(data: WireData, context?: FrameContext): RecordedMessage[];
  /** The server does not take this probe for a newer revision, which is no fault. */
  declined(id: string | number): void;
  /** What the server is in the middle of, to word a failure. */
  phase(): 'handshake' | 'request' | 'idle';
  /** The wire broke, or the server went away, without being asked to. */
  lost(problem: Problem): void;
}

export interface WireEnd {
  /** Whether a stdio server ended by itself once its stdin closed. */
  exitedOnEof?: boolean;
  exitCode?: number | null;
}

/** Moves bytes to and from one server. It interprets nothing, so that all transports are recorded and routed alike. */
export interface Wire {
  readonly kind: TransportKind;
  /** Sends `text`, which is `message` with the user's values spelled as they were typed. */
  send(message: JSONRPCMessage, text: string, options?: TransportSendOptions): Promise<void>;
  /** Sends any bytes as one frame. */
  sendRaw(data: WireData): Promise<void>;
  setProtocolVersion?(version: string): void;
  /** Stops or resumes reading, so that a server that writes too fast is made to wait. */
  setPaused(paused: boolean): void;
  /** What the server last said outside the protocol, as evidence for a failure. */
  evidence(): string | undefined;
  /** `graceMs` is how long a server gets to end by itself. */
  close(graceMs?: number): Promise<WireEnd>;
}
