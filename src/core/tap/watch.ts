import { InputError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { withoutTap, withTap } from '#shared/tap-entry.ts';
import { planEntryUpdate } from '../config/entry-update.ts';
import type { FileChange } from '../config/file-change.ts';
import { readConfigFile } from '../config/read.ts';
import { dataPath } from '../paths.ts';
import { stableSonde } from '../stable-command.ts';

const refusal = (message: string, fix: string): InputError => new InputError({ code: 'cannot-watch', message, fix });

/** Works out how to put the tap into a server's entry in its client's file, or to take it out. Writes nothing there. */
export async function planWatch({ name, origin }: ServerSpec, watch: boolean): Promise<FileChange> {
  // The entry as the file has it now: a local override of Sonde's must not be written along with the tap.
  const { servers = [] } = origin?.file ? await readConfigFile(origin.file) : {};
  const entry = servers.find((each) => JSON.stringify(each.origin?.path) === JSON.stringify(origin?.path));
  if (!entry)
    throw refusal(`"${name}" is in no client's config.`, 'Install it into a client first, and watch that entry.');
  if (entry.transport !== 'stdio')
    throw refusal('The tap stands in front of stdio servers only.', 'Connect to it from Sonde instead.');
  const plain = withoutTap(entry) ?? entry;
  return planEntryUpdate(watch ? withTap(plain, await stableSonde(), dataPath()) : plain, entry);
}
