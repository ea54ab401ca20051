import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { decodeText, readTextFile } from '#core/config/text-file.ts';
import { parametersOf } from '#core/discovery/parameters.ts';
import { isObject, jsonType } from '#shared/catalog.ts';
import { tryParseJson, withMembers } from '#shared/json-text.ts';
import { usageError } from '#shared/problem.ts';
import { collect } from './flags.ts';

export interface ArgumentOptions {
  args?: string;
  arg?: string[];
}

export function withArguments(command: Command, typing: string): Command {
  return command
    .option('--args <json | @file>', 'the arguments as a JSON object; @- reads stdin')
    .option('--arg <K=V>', `one argument, ${typing}; can be repeated`, collect);
}

function sourceOf(option: string): [text: string, name: string] {
  if (option === '@-') return [decodeText(readFileSync(0), 'stdin'), 'stdin'];
  return option.startsWith('@') ? [readTextFile(option.slice(1)), option.slice(1)] : [option, '--args'];
}

/** The JSON object of `--args`, given inline, as `@FILE`, or as `@-` for stdin. */
export async function readArgs(option = '{}'): Promise<string> {
  const [written, name] = sourceOf(option);
  if (isObject(tryParseJson(written))) return written;
  const text = (await import('#core/config/syntax/strict-json.ts')).strictJson(written, name);
  if (isObject(JSON.parse(text))) return text;
  throw usageError(`${name} is not a JSON object.`, `Give the arguments by name, as in {"query": "maps"}.`);
}

/** Whether the schema is needed to tell a string such as `3.10` or `true` from the JSON value. */
export function isAmbiguous([, value]: [string, string]): boolean {
  return tryParseJson(value) !== undefined;
}

function takesText(inputSchema: unknown, name: string, value: unknown): boolean {
  const parameter = parametersOf(inputSchema).find((each) => each.name === name);
  const types = parameter?.type.replaceAll('integer', 'number').split(' | ') ?? [];
  return types.includes('string') && (typeof value === 'string' || !types.includes(jsonType(value)));
}

/** Adds `--arg K=V` pairs to a JSON object. A value is JSON where it parses and the schema does not ask for a string. */
export function mergeArgs(argsText: string, pairs: [string, string][], inputSchema?: unknown): string {
  if (pairs.length === 0) return argsText;
  const added = pairs.map(([name, text]) => {
    const value = tryParseJson(text);
    return [name, value === undefined || takesText(inputSchema, name, value) ? JSON.stringify(text) : text];
  });
  return withMembers(argsText, Object.fromEntries(added));
}
