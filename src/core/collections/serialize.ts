import { isAbsolute, relative, resolve, sep } from 'node:path';
import { type Assertion, CHECKS, type SavedRequest } from '#shared/collections/model.ts';
import { jsonObject, tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import { secretReference } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { baseFolder, builtinValue, expandHome, isServersOwn, mapValues, mapVariables } from '../config/resolve.ts';
import { laidOut } from '../config/syntax/json-editor.ts';
import { writeVariable } from '../config/variables.ts';
import { COLLECTION_VERSION } from './schema.ts';

const unlessEmpty = (value: object): string | undefined =>
  Object.keys(value).length > 0 ? JSON.stringify(value) : undefined;

/** Text that is put into the file as it is must be one whole JSON value. */
export function checkedJson(text: string, what: string): string {
  if (tryParseJson(text) !== undefined) return text;
  const fix = 'Put text in double quotes. A variable goes in quotes too, as "{{name}}", and keeps its JSON type.';
  throw new InputError({ code: 'invalid-json', message: `${what} is not JSON.`, fix });
}

function assertionText({ check, path, valueText }: Assertion): string {
  if (valueText === undefined) return JSON.stringify(check);
  const value = checkedJson(valueText, `The value after "${CHECKS[check].label}"`);
  return jsonObject({ path: CHECKS[check].hasPath ? JSON.stringify(path ?? '$') : undefined, [check]: value });
}

export function requestText({ name, server, kind, target, argumentsText, expect, capture }: SavedRequest): string {
  return jsonObject({
    name: JSON.stringify(name || target),
    server: server ? JSON.stringify(server) : undefined,
    [kind]: JSON.stringify(target),
    arguments: argumentsText?.trim() ? checkedJson(argumentsText, 'The text under Arguments') : undefined,
    expect: expect.length > 0 ? `[${expect.map(assertionText).join()}]` : undefined,
    capture: unlessEmpty(Object.fromEntries(capture.map((each) => [each.name, each.path]))),
  });
}

/** The entry in the collection's own spelling of variables, whichever client's config it came from. */
function inCollectionDialect(spec: ServerSpec): ServerSpec {
  return mapVariables(spec, (variable, field) => {
    if (variable.kind === 'builtin') return builtinValue(variable.name, spec);
    if (variable.kind === 'input') return secretReference(variable.name);
    if (variable.kind === 'file') return `\${file:${resolve(baseFolder(spec), expandHome(variable.name))}}`;
    return isServersOwn(spec, field, variable, variable.written)
      ? undefined
      : writeVariable(variable, ['${env:X}', '${X:-default}']);
  });
}

/** A server's entry for a collection in `folder`. Paths near that folder become relative, so that a clone works too. */
export function serverText(original: ServerSpec, folder: string): string {
  const spec = inCollectionDialect(original);
  // What is marked as a secret becomes a reference, so the marks are not needed.
  const set = Object.entries(spec.options ?? {}).filter(([name, value]) => value && name !== 'secretPlaces');
  const options = unlessEmpty(Object.fromEntries(set));
  if (spec.url)
    return jsonObject({
      type: spec.transport === 'sse' ? '"sse"' : undefined,
      url: JSON.stringify(spec.url),
      headers: unlessEmpty(spec.headers),
      options,
    });
  // Every system reads these, and the file may be run on another.
  const withSlashes = (path: string): string => path.replaceAll(sep, '/');
  const nearby = (path: string): string => {
    if (/^(\{\{|\$\{)/.test(path)) return path;
    const absolute = resolve(baseFolder(original), path);
    const fromFolder = withSlashes(relative(folder, absolute));
    const isAbove = /^\.\.(\/\.\.){0,2}$/.test(fromFolder);
    return isAbove || !(fromFolder.startsWith('..') || isAbsolute(fromFolder)) ? fromFolder : absolute;
  };
  const portable = mapValues(spec, (text) =>
    withSlashes(text).startsWith(withSlashes(folder + sep))
      ? `\${workspaceFolder}${withSlashes(text.slice(folder.length))}`
      : text,
  );
  const cwd = nearby(spec.cwd ?? '');
  return jsonObject({
    command: JSON.stringify(portable.command),
    args: unlessEmpty(portable.args),
    env: unlessEmpty(portable.env),
    envFile: spec.envFile && JSON.stringify(nearby(spec.envFile)),
    cwd: cwd ? JSON.stringify(cwd) : undefined,
    options,
  });
}

/** A whole new file, from servers and requests that are JSON text already. */
export function collectionText(name: string, servers: [string, string][], requests: string[]): string {
  const members = {
    version: String(COLLECTION_VERSION),
    name: JSON.stringify(name),
    servers: jsonObject(Object.fromEntries(servers)),
    requests: `[${requests.join()}]`,
  };
  return `${laidOut(jsonObject(members))}\n`;
}
