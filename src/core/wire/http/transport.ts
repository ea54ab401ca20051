import type { JsonObject } from '#shared/catalog.ts';
import { type Problem, SondeError } from '#shared/problem.ts';
import type { WireData } from '../line-splitter.ts';

export interface Outgoing {
  /** Empty for raw bytes that are no message. */
  message: JsonObject;
  data: WireData;
  headers?: Readonly<Record<string, string>>;
  signal?: AbortSignal;
  /** A refusal is no fault of the server's, since there is another way to try. */
  isGuess?: boolean;
}

/** One of the two ways to speak MCP over HTTP. */
export interface HttpTransport {
  readonly kind: 'http' | 'sse';
  protocolVersion?: string;
  /** Throws a `SondeError` once it is clear that a request will get no answer. */
  send(outgoing: Outgoing): Promise<void>;
  /** Takes leave of the server. */
  end?(): Promise<void>;
}

/** The server turned a guess down. It has been recorded, but not as a fault. */
export class WrongGuess extends SondeError {
  readonly status: number;

  constructor(problem: Problem, status: number) {
    super(problem);
    this.status = status;
  }
}

export const isRequest = (message: JsonObject): boolean => message.method !== undefined && message.id !== undefined;
