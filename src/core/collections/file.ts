import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Collection, SavedRequest } from '#shared/collections/model.ts';
import { InputError, messageOf, SondeError } from '#shared/problem.ts';
import { writeAtomically } from '../atomic-file.ts';
import type { ServerSpec } from '#shared/server.ts';
import { freeName } from '#shared/text.ts';
import { setJson } from '../config/syntax/json-editor.ts';
import { readTextFile } from '../config/text-file.ts';
import { sha256 } from '../sha256.ts';
import type { CollectionSecrets } from './collection-secrets.ts';
import { parseCollection } from './parse.ts';
import { collectionText, requestText, serverText } from './serialize.ts';

export interface CollectionFile {
  path: string;
  text: string;
  /** Changes whenever the text does. */
  revision: string;
  collection: Collection;
}

function fileOf(path: string, text: string): CollectionFile {
  return {
    path,
    text,
    revision: sha256(text),
    collection: parseCollection(text, path),
  };
}

export function readCollection(path: string): CollectionFile {
  return fileOf(path, readTextFile(path));
}

/** Text that would not open again is refused, and the file stays as it was. */
function write(path: string, text: string): CollectionFile {
  const file = fileOf(path, text);
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, text);
  } catch (cause) {
    const problem = { code: 'cannot-save', message: `Could not save ${path}: ${messageOf(cause)}` };
    throw new SondeError({ ...problem, fix: 'Free some disk space, or make the file writable.' }, { cause });
  }
  return file;
}

/** With `revision`, an edit made from an outdated view is refused, so that it cannot undo one made outside. */
export function changeCollection(
  path: string,
  change: (file: CollectionFile) => string,
  revision?: string,
): CollectionFile {
  const file = readCollection(path);
  if (revision !== undefined && revision !== file.revision) {
    const message = `${path} was changed outside Sonde, so this edit was not saved.`;
    throw new InputError({ code: 'changed-outside', message, fix: 'Look at the new contents, then save again.' });
  }
  return write(path, change(file));
}

function redactedServer(spec: ServerSpec, path: string, secrets: CollectionSecrets): string {
  secrets.addServer(spec);
  return secrets.hide(serverText(spec, dirname(path)));
}

export function createCollection(
  path: string,
  { name, servers, requests }: Pick<Collection, 'name' | 'servers' | 'requests'>,
  secrets: CollectionSecrets,
): CollectionFile {
  const entries = servers.map((spec): [string, string] => [spec.name, redactedServer(spec, path, secrets)]);
  return write(
    path,
    collectionText(
      name,
      entries,
      requests.map((request) => requestText(secrets.hideRequest(request))),
    ),
  );
}

/** The text with this request at `index`. A server that the collection lacks is added, under a name of its own. */
export function withRequest(
  file: CollectionFile,
  index: number,
  request: SavedRequest,
  secrets: CollectionSecrets,
  spec?: ServerSpec,
): string {
  const { servers } = file.collection;
  let { text } = file;
  let server = request.server;
  if (spec) {
    const entry = redactedServer(spec, file.path, secrets);
    const namesake = (name: string): ServerSpec | undefined => servers.find((each) => each.name === name);
    const isOther = (known?: ServerSpec): boolean => !!known && serverText(known, dirname(file.path)) !== entry;
    server = freeName(spec.name, (name) => isOther(namesake(name)));
    if (!namesake(server)) text = setJson(text, ['servers', server], entry);
  }
  return setJson(text, ['requests', index], requestText(secrets.hideRequest({ ...request, server })));
}

/** Writes the collection at another path, with its servers' relative paths made to fit the new place. */
export function copyCollection({ path, text, collection }: CollectionFile, destination: string): CollectionFile {
  const entryAt = (spec: ServerSpec, file: string): string => serverText(spec, dirname(file));
  const moved = collection.servers.filter((spec) => entryAt(spec, path) !== entryAt(spec, destination));
  return write(
    destination,
    moved.reduce((all, spec) => setJson(all, ['servers', spec.name], entryAt(spec, destination)), text),
  );
}
