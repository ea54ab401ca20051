import { SondeError } from '#shared/problem.ts';

/** What a server asks of the client, whether as a request of its own, in a round of input or from a task. */
export interface Question {
  method: string;
  /** JSON text, exactly as received. */
  params: string;
}

/** Gives the result as JSON text, or throws a `Refusal`. `signal` aborts once the answer is no longer wanted. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<string>;

/** The code that the specification's examples use when a user rejects a request. */
const USER_REJECTED = -1;

/** Goes to an older server as a JSON-RPC error. A newer one cannot be told, so its call ends with this problem. */
export class Refusal extends SondeError {
  readonly rpcCode: number;

  constructor(message: string, fix: string, rpcCode = USER_REJECTED) {
    super({ code: 'input-refused', message, fix });
    this.rpcCode = rpcCode;
  }
}
