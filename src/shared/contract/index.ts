import type { z } from 'zod';
import type { Problem } from '../problem.ts';

/** The IPC contract: service name to channels. Each file in this folder adds the service that it is named after. */
export interface Contract {}

/** What the engine tells the window unasked: event name to payload. Filled the same way. */
export interface Events {}

export interface Channel<Input, Result> {
  input: z.ZodType<Input>;
  /** Never set: it only carries the type. Inputs and results travel as JSON. */
  result?: Result;
}

export function takes<Input>(input: z.ZodType<Input>): { gives: <Result = void>() => Channel<Input, Result> } {
  return { gives: () => ({ input }) };
}

/** The engine's side of a service. */
export type Handlers<Service extends keyof Contract> = {
  [Method in keyof Contract[Service]]: Contract[Service][Method] extends Channel<infer Input, infer Result>
    ? (input: Input) => Result | Promise<Result>
    : never;
};

/** The window's side of every service. */
export type Api = {
  [Service in keyof Contract]: {
    [Method in keyof Contract[Service]]: Contract[Service][Method] extends Channel<infer Input, infer Result>
      ? (input: Input) => Promise<Result>
      : never;
  };
};

export type Answer = { result?: unknown } | { problem: Problem };

/**
 * All that the preload exposes. Payloads cross as JSON text, because the context bridge copies a string many times
 * faster than the objects in it.
 */
export interface Bridge {
  invoke(service: string, method: string, inputJson: string | undefined): Promise<string>;
  onEvent(listener: (name: string, payloadJson: string | undefined) => void): void;
  pathOf(file: File): string;
}

export const IPC = { invoke: 'sonde:invoke', answer: 'sonde:answer', event: 'sonde:event' } as const;
