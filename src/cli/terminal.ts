import { styleText } from 'node:util';
import { prettyJson } from '#shared/json-text.ts';
import type { Problem } from '#shared/problem.ts';
import { unicodeEscape } from '#shared/text.ts';
import { Redactor } from '#core/secrets/redactor.ts';

export const EXIT = { ok: 0, failed: 1, usage: 2, interrupted: 130 } as const;

/** Knows the secrets of the servers in use. Diagnostics always pass through it; listings and reports should too. */
export const redactor = new Redactor();

/** Shows control and direction-override characters as escapes, so that a server's text cannot drive the terminal. */
export function inert(text: string): string {
  return text.replace(/[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)/g, unicodeEscape);
}

/** For a name or a message within a listing: it must not be able to start a line, which would pass for Sonde's own. */
export function oneLine(text: string): string {
  return inert(text.replace(/\r\n?|\n/g, '\\n'));
}

/** The width of a column of names. One longer than `most` pushes only its own row out. */
export function columnWidth(rows: { name: string }[], most: number): number {
  return rows.reduce((widest, { name }) => Math.max(widest, Math.min(name.length, most)), 0);
}

/** Makes the text inert, and colours it only for a terminal. */
export function paint(
  style: Parameters<typeof styleText>[0],
  text: string,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  return stream.isTTY && stream.hasColors() ? styleText(style, inert(text), { validateStream: false }) : inert(text);
}

/** Writes a line of results. Untrusted parts must have been through `inert` or `paint`. */
export function print(line = ''): void {
  process.stdout.write(`${line}\n`);
}

/** JSON text, indented, with its values exact. The escapes that a terminal needs do not change them. */
export function printJsonText(text: string): void {
  // In a pipe too, since `| less -R` and a CI log end at a terminal.
  print(inert(prettyJson(text)));
}

export function printJson(value: unknown): void {
  printJsonText(JSON.stringify(value));
}

/** Writes progress or a diagnostic to stderr, redacted and inert. */
export function note(text: string, style: Parameters<typeof styleText>[0] = 'dim'): void {
  process.stderr.write(`${paint(style, redactor.redact(text), process.stderr)}\n`);
}

export function printProblem({ message, fix, details }: Problem, level: 'error' | 'warning' = 'error'): void {
  note(`${level}: ${message}`, level === 'error' ? 'red' : 'yellow');
  if (fix) note(`  ${fix}`, 'reset');
  if (details) note(details.replace(/^/gm, '  | '));
}

let interruption: AbortController | undefined;

/** Aborts on Ctrl-C or SIGTERM, for a verb to wind down cleanly. A second Ctrl-C ends the process at once. */
export function interruptSignal(): AbortSignal {
  if (!interruption) {
    const controller = (interruption = new AbortController());
    for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  }
  return interruption.signal;
}

export function wasInterrupted(): boolean {
  return interruption?.signal.aborted ?? false;
}
