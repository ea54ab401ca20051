import { basename, dirname } from 'node:path';
import type { z } from 'zod';
import { asObject } from '#shared/catalog.ts';
import type { Assertion, Check, Collection, RequestKind, SavedRequest, Variables } from '#shared/collections/model.ts';
import { compactJson, jsonAt, jsonEntries, pathLabel } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import { serverSpec, type ServerSpec } from '#shared/server.ts';
import { refuseRepeatedKeys, strictJson } from '../config/syntax/strict-json.ts';
import { COLLECTION_VERSION, collectionSchema } from './schema.ts';

type Shape = z.infer<typeof collectionSchema>;

export const COLLECTION_SUFFIX = '.sonde.json';
const MAX_LISTED_FAULTS = 10;

function invalid(path: string, reason: string, fix: string, details?: string): InputError {
  return new InputError({ code: 'invalid-collection', message: `${path}${reason}`, fix, details });
}

/** The members or items of one member of `text`, as exact text. */
function partsOf(text: string, member?: string): [string, string][] {
  const inner = member === undefined ? text : (jsonAt(text, [member]) ?? '');
  return jsonEntries(inner).map(([key, value]) => [String(key), value]);
}

function variablesOf(objectText: string): Variables {
  return new Map(partsOf(objectText).map(([name, value]) => [name, compactJson(value)]));
}

function assertionOf(text: string): Assertion {
  if (text.startsWith('"')) return { check: JSON.parse(text) as Check };
  const [check, valueText = ''] = partsOf(text).find(([key]) => key !== 'path') ?? [];
  const path = jsonAt(text, ['path']);
  return { check: check as Check, path: path && (JSON.parse(path) as string), valueText: compactJson(valueText) };
}

function requestOf(shape: Shape['requests'][number] | undefined, text: string, defaultServer: string): SavedRequest {
  const kind: RequestKind = shape?.tool ? 'tool' : shape?.prompt ? 'prompt' : 'resource';
  const target = shape?.[kind] ?? '';
  const argumentsText = jsonAt(text, ['arguments']);
  return {
    name: shape?.name ?? target,
    server: shape?.server ?? defaultServer,
    kind,
    target,
    argumentsText: argumentsText && compactJson(argumentsText),
    expect: partsOf(text, 'expect').map(([, each]) => assertionOf(each)),
    capture: partsOf(text, 'capture').map(([name, path]) => ({ name, path: JSON.parse(path) as string })),
  };
}

function serverOf(name: string, text: string, file: string): ServerSpec {
  const { type, ...fields } = JSON.parse(text) as Partial<ServerSpec> & { type?: ServerSpec['transport'] };
  const textsOf = (member: string): Record<string, string> =>
    Object.fromEntries(
      partsOf(text, member).map(([key, value]) => [key, value.startsWith('"') ? JSON.parse(value) : value]),
    );
  return serverSpec({
    ...fields,
    name,
    ...(type === 'sse' && fields.url && { transport: type }),
    env: textsOf('env'),
    headers: textsOf('headers'),
    origin: { file, client: 'generic', projectDir: dirname(file), path: ['servers', name] },
  });
}

function describeIssue(issue: z.core.$ZodIssue): string {
  return `${pathLabel(issue.path) || 'the top level'}: ${issue.message}`;
}

function checkedShape(value: unknown, path: string): Shape {
  const { version, requests } = asObject(value);
  if (typeof version === 'number' && version > COLLECTION_VERSION) {
    const message = `${path} is a collection from a newer version of Sonde, so it was left untouched.`;
    throw new InputError({ code: 'newer-format', message, fix: 'Update Sonde to open it.' });
  }
  if (requests === undefined)
    throw invalid(
      path,
      ' is not a collection: it has no "requests".',
      'Choose a collection, such as a file named NAME.sonde.json.',
    );
  const parsed = collectionSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [first, ...others] = parsed.error.issues.slice(0, MAX_LISTED_FAULTS).map(describeIssue);
  throw invalid(
    path,
    ` has a fault at ${first}.`,
    'Correct it. docs/collections.md describes the format.',
    others.join('\n') || undefined,
  );
}

/** Reads a collection's text. It starts nothing and resolves nothing. */
export function parseCollection(source: string, path: string): Collection {
  if (!source.trim()) throw invalid(path, ' is empty.', 'A collection is at least {"version": 1, "requests": []}.');
  const text = strictJson(source, path);
  const shape = checkedShape(JSON.parse(text), path);
  // Arguments are sent as they are written, and a repeated key there may be the point of a test.
  refuseRepeatedKeys(text, path, (place) => place.length < 5 && place[2] !== 'arguments');
  const servers = partsOf(text, 'servers').map(([name, each]) => serverOf(name, each, path));
  const defaultServer = servers[0]?.name ?? '';
  return {
    name: shape.name ?? basename(path).replace(/(\.sonde)?\.jsonc?$/, ''),
    servers,
    variables: variablesOf(jsonAt(text, ['variables']) ?? '{}'),
    environments: new Map(partsOf(text, 'environments').map(([name, each]) => [name, variablesOf(each)])),
    requests: partsOf(text, 'requests').map(([, each], index) => requestOf(shape.requests[index], each, defaultServer)),
  };
}
