import type { Problem } from '../problem.ts';

export interface SchemaViolation {
  /** A JSON Pointer into the value; empty for the value itself. */
  pointer: string;
  message: string;
}

/** A `problem` means that the check could not be made, which says nothing about the value. */
export type Validation = { valid: true } | { valid: false; errors: SchemaViolation[] } | { problem: Problem };
