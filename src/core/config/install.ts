import { resolve } from 'node:path';
import { clientName } from '#shared/config/client-names.ts';
import type { ServerSpec } from '#shared/server.ts';
import { adaptServers } from './adapt.ts';
import type { ClientFormat } from './clients/format.ts';
import { clientFormat } from './clients/index.ts';
import { applyEdits } from './edit.ts';
import { entryEdits } from './entry-edits.ts';
import { fileContents } from './export.ts';
import type { FileChange } from './file-change.ts';
import { findEntries } from './layout.ts';
import { installFile } from './locations.ts';
import { changeOf, type OpenFile, openFile, refusal } from './open-file.ts';
import { parseDocument } from './read.ts';
import { EDITORS, syntaxOf } from './syntax/index.ts';
import { Literal, textOf, valueAt, type KeyPath } from './syntax/value.ts';

/** Where the client's servers are in this file, which is at the top for a project file with no wrapper. */
function rootIn({ file, document: { root } }: OpenFile, format: ClientFormat): KeyPath {
  const holder = valueAt(root, format.root);
  const isUnset = holder === undefined || (holder instanceof Literal && holder.value === null);
  if (
    (root && !(root instanceof Map)) ||
    !(isUnset || (format.isList ? Array.isArray(holder) : holder instanceof Map))
  ) {
    const message = `${file} does not keep its servers as ${clientName(format.id)} does, under "${format.root}".`;
    throw refusal('wrong-shape', message, 'Check the client and the file.');
  }
  if (!isUnset || format.syntax !== 'json') return [format.root];
  const parent = findEntries(root)?.entries[0]?.path.slice(0, -1);
  const fits = parent?.at(-1) === format.root && parent[0] !== 'projects';
  return parent && (fits || (parent.length === 0 && format.id === 'copilot-cli')) ? parent : [format.root];
}

export interface InstallOptions {
  /** By default, the client's user file, or its file in `projectDir`. */
  file?: string;
  projectDir?: string;
  placeholders?: boolean;
}

/** Works out how to add these servers to a client's file, or to replace those of the same name. Writes nothing. */
export async function planInstall(
  servers: ServerSpec[],
  client: string,
  options: InstallOptions = {},
): Promise<FileChange> {
  const format = clientFormat(client);
  const before = await openFile(options.file ? resolve(options.file) : installFile(format, options.projectDir));
  const { file, text, document } = before;
  if (syntaxOf(text, file) !== format.syntax && (text.trim() || /\.(?:jsonc?|toml|ya?ml)$/i.test(file))) {
    throw refusal(
      'wrong-shape',
      `${clientName(format.id)} reads ${format.syntax.toUpperCase()}, which ${file} is not.`,
      'Check the client and the file.',
    );
  }
  const { servers: adapted, ...remarks } = adaptServers(servers, format, options);
  if (!text.trim()) {
    const made = (await EDITORS[format.syntax]()).stringify(fileContents(format, adapted));
    return changeOf(before, { text: made, document: await parseDocument(made, file) }, remarks);
  }
  const root = rootIn(before, format);
  const holder = valueAt(document.root, ...root);
  const names = Array.isArray(holder) ? holder.map((entry) => textOf(valueAt(entry, 'name'))) : [];
  const inputsPath = [...root.slice(0, -1), 'inputs'];
  const declared = valueAt(document.root, ...inputsPath);
  const ids: unknown[] = Array.isArray(declared) ? declared.map((input) => textOf(valueAt(input, 'id'))) : [];
  const edits = adapted.flatMap(({ spec: { name }, entry, inputs }) => {
    if (!names.includes(name)) names.push(name);
    const path = [...root, format.isList ? names.lastIndexOf(name) : name];
    const current = valueAt(document.root, ...path);
    const replacing = entryEdits(path, current, entry);
    if (current !== undefined && replacing.length > 0)
      remarks.notes.push(`This replaces the server "${name}" that is already there.`);
    const added = inputs
      .filter(({ id }) => !ids.includes(id))
      .map((input) => ({ path: [...inputsPath, ids.push(input.id) - 1], value: input }));
    return [...replacing, ...added];
  });
  return changeOf(before, await applyEdits(file, text, document, edits), remarks);
}
