import { printParseErrorCode, visit } from 'jsonc-parser';
import { tryParseJson } from '../json-text.ts';

export interface JsonSyntaxError {
  message: string;
  /** Both count from 1. */
  line: number;
  column: number;
  length: number;
}

/** The first fault in JSON text, or undefined where there is none. */
export function jsonSyntaxError(text: string): JsonSyntaxError | undefined {
  if (tryParseJson(text) !== undefined) return undefined;
  let first: JsonSyntaxError | undefined;
  try {
    visit(
      text,
      {
        onError(code, _offset, length, line, column) {
          const message = printParseErrorCode(code).replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
          first ??= { message, line: line + 1, column: column + 1, length };
        },
      },
      { disallowComments: true },
    );
  } catch {
    // The visitor recurses, so very deep text overflows it.
  }
  return first ?? { message: 'Not JSON', line: 1, column: 1, length: 1 };
}

export function describeSyntaxError({ message, line, column }: JsonSyntaxError): string {
  return `${message} at line ${line}, column ${column}`;
}
