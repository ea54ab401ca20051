import type { Handlers } from '#shared/contract/index.ts';
import { InputError } from '#shared/problem.ts';
import { kindOfFile } from '#core/capture/kind-of-file.ts';
import type { FileChange } from '#core/config/file-change.ts';
import type { Engine } from '../engine.ts';
import { Recordings } from '../recordings/recordings.ts';

const gone = (what: string): InputError =>
  new InputError({ code: 'gone', message: `That ${what} is no longer there.`, fix: 'Try again.' });

export function service(engine: Engine): Handlers<'tap'> {
  const recordings = new Recordings(engine);
  const planned = new Map<string, FileChange>();
  let opening = new AbortController();

  return {
    recordings: () => recordings.list(),
    kindOf: kindOfFile,
    openCapture: (path) => recordings.openCapture(path, opening.signal),
    stopOpening() {
      opening.abort();
      opening = new AbortController();
    },
    remove: (id) => recordings.remove(id),
    async toCollection(id) {
      const recording = recordings.get(id);
      if (!recording) throw gone('recording');
      return (await import('../recordings/recording-to-collection.ts')).recordingToCollection(engine, recording);
    },
    async planWatch({ serverId, watch }) {
      const { planWatch } = await import('#core/tap/watch.ts');
      const change = await planWatch((await engine.workspace.server(serverId)).spec, watch);
      planned.set(serverId, change);
      const { file, diff, notes, secrets } = change;
      return { file, diff, notes, secrets };
    },
    async applyWatch(serverId) {
      const change = planned.get(serverId);
      if (!change) throw gone('change');
      planned.delete(serverId);
      const applied = (await import('#core/config/file-change.ts')).applyChange(change);
      await engine.servers.refresh();
      return applied;
    },
  };
}
