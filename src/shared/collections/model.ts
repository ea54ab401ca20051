import { asObject, asString } from '../catalog.ts';
import { jsonAt, jsonObject, tryParseJson } from '../json-text.ts';
import type { Problem } from '../problem.ts';
import type { ServerSpec } from '../server.ts';

export const REQUEST_KINDS = {
  tool: { method: 'tools/call', key: 'name', verb: 'call' },
  resource: { method: 'resources/read', key: 'uri', verb: 'read' },
  prompt: { method: 'prompts/get', key: 'name', verb: 'prompt' },
} as const;
export type RequestKind = keyof typeof REQUEST_KINDS;

export interface Call {
  kind: RequestKind;
  /** The tool's or prompt's name, or the resource's URI. */
  target: string;
  argumentsText?: string;
}

export const CHECKS = {
  success: { label: 'succeeds', hasPath: false },
  error: { label: 'fails', hasPath: false },
  equals: { label: 'equals', hasPath: true },
  contains: { label: 'contains', hasPath: true },
  matches: { label: 'matches', hasPath: true },
  fitsOutputSchema: { label: 'fits the output schema', hasPath: false },
  latencyUnderMs: { label: 'answers within', hasPath: false },
} as const;
export type Check = keyof typeof CHECKS;

export interface Assertion {
  check: Check;
  /** A JSONPath into the result. */
  path?: string;
  /** JSON text: the expected value, the pattern, or the bound. */
  valueText?: string;
}

export interface SavedRequest extends Call {
  name: string;
  server: string;
  expect: Assertion[];
  /** Values to keep for later requests. */
  capture: { name: string; path: string }[];
}

/** From each name to its value as JSON text. */
export type Variables = ReadonlyMap<string, string>;

export interface Collection {
  name: string;
  servers: ServerSpec[];
  variables: Variables;
  environments: ReadonlyMap<string, Variables>;
  requests: SavedRequest[];
}

export interface AssertionResult {
  label: string;
  passed: boolean;
  message?: string;
  /** Indented JSON, to show as a diff. */
  diff?: { expected: string; actual: string };
}

export interface RequestResult {
  index: number;
  name: string;
  passed: boolean;
  latencyMs?: number;
  /** Why it was not sent, or got no answer. */
  problem?: Problem;
  assertions: AssertionResult[];
}

export function paramsOf({ kind, target, argumentsText }: Call): string {
  return jsonObject({ [REQUEST_KINDS[kind].key]: JSON.stringify(target), arguments: argumentsText });
}

/** Undefined for any request but a tool call, a resource read or a prompt. */
export function callOf(method: string, paramsText: string): Call | undefined {
  const kind = (Object.keys(REQUEST_KINDS) as RequestKind[]).find((each) => REQUEST_KINDS[each].method === method);
  const params = asObject(kind && tryParseJson(paramsText));
  const target = kind && asString(params[REQUEST_KINDS[kind].key]);
  if (!kind || !target) return undefined;
  const argumentsText = kind === 'resource' ? undefined : jsonAt(paramsText, ['arguments']);
  return { kind, target, argumentsText: argumentsText?.startsWith('{') ? argumentsText : undefined };
}

export function describeAssertion({ check, path, valueText = '' }: Assertion): string {
  // Left out, not cut short: half a secret could not be redacted.
  const value = valueText.length > 60 ? 'the expected value' : valueText;
  return [path, CHECKS[check].label, value, check === 'latencyUnderMs' && 'ms'].filter(Boolean).join(' ');
}

/** The source in the traffic store of what a collection's runs say to one server. */
export function runSourceId(path: string, server: string): string {
  return `run:${path}:${server}`;
}

export function isSavable(method: string): boolean {
  return Object.values(REQUEST_KINDS).some((kind) => kind.method === method);
}
