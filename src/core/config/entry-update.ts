import { isDeepStrictEqual } from 'node:util';
import { clientName } from '#shared/config/client-names.ts';
import { secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { entryFor, formatOf } from './clients/index.ts';
import { applyEdits } from './edit.ts';
import { entryEdits, sparingEdits } from './entry-edits.ts';
import type { FileChange } from './file-change.ts';
import { changeOf, type Contents, openFile, refusal, serversIn } from './open-file.ts';
import { valueAt, type KeyPath, type Table } from './syntax/value.ts';

const essentials = ({
  name,
  transport,
  command,
  args,
  env,
  cwd,
  url,
  headers,
  disabled,
  envFile,
}: ServerSpec): Record<string, unknown> => {
  return { name, transport, command, args, env, cwd, url, headers, disabled, envFile: envFile || undefined };
};

/**
 * Works out how to make the entry at `spec.origin` say what `spec` says, with variables and paths as they are written.
 * Pass the entry as it was read as `expected` to refuse when it has been edited since. Writes nothing.
 */
export async function planEntryUpdate(spec: ServerSpec, expected?: ServerSpec): Promise<FileChange> {
  if (!spec.origin?.file)
    throw refusal('no-config-file', `"${spec.name}" does not come from a file.`, 'Install it into a client instead.');
  const before = await openFile(spec.origin.file);
  const { file, text, document } = before;
  const { path } = spec.origin;
  const at = (contents: Contents, place: KeyPath): ServerSpec | undefined =>
    serversIn(contents.document, file).find(({ origin }) => isDeepStrictEqual(origin?.path, place));
  const current = at(before, path);
  if (!current || (expected && !isDeepStrictEqual(essentials(current), essentials(expected)))) {
    throw refusal(
      'file-changed',
      `"${spec.name}" has changed in ${file} since Sonde read it.`,
      'Look at the file, then try again.',
    );
  }
  const format = formatOf(current);
  const isRenamed = spec.name !== current.name && typeof path.at(-1) === 'string';
  const newPath = isRenamed ? [...path.slice(0, -1), spec.name] : path;
  if (isRenamed && valueAt(document.root, ...newPath) !== undefined) {
    throw refusal('duplicate-name', `${file} already has a server called "${spec.name}".`, 'Choose another name.');
  }
  const entry = valueAt(document.root, ...path) as Table;
  const wanted = entryFor(format, spec);
  const canReach = !format.lacks?.includes(spec.transport) || spec.transport === current.transport;
  let lost = ['transport'];
  for (const edits of canReach
    ? [sparingEdits(path, entry, entryFor(format, current), wanted), entryEdits(path, entry, wanted)]
    : []) {
    const after = await applyEdits(file, text, document, [
      ...edits,
      ...(isRenamed ? [{ path, rename: spec.name }] : []),
    ]);
    // A bare entry has no name of its own.
    const result = essentials({ ...(at(after, newPath) ?? current), ...(path.length === 0 && { name: spec.name }) });
    lost = Object.entries(essentials(spec)).flatMap(([field, value]) =>
      isDeepStrictEqual(value, result[field]) ? [] : field,
    );
    if (lost.length === 0)
      return changeOf(before, after, { notes: [], secrets: secretsOf(spec).map(({ name }) => name) });
  }
  const message = `${clientName(format.id)}'s format cannot express this change of ${lost.join(' and ')}.`;
  throw refusal('cannot-express', message, 'Keep it as a local override, or undo that part of the edit.');
}
