import { type ReactElement, useEffect, useState } from 'react';
import { api, onEvent } from '#renderer/app/api.ts';
import { LaunchText } from '#renderer/features/servers/LaunchLine.tsx';
import { allServers } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Checkbox } from '#renderer/ui/Input.tsx';
import { EmptyState, Spinner } from '#renderer/ui/states.tsx';
import type { ServerDiscovered } from '#shared/contract/discovery.ts';
import { plural } from '#shared/format.ts';

/** Starts the chosen servers once, so that the palette knows what they offer. */
export default function DiscoverDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [servers] = useState(allServers);
  const [chosen, setChosen] = useState(() => servers.filter(({ spec }) => !spec.disabled).map(({ id }) => id));
  const [found, setFound] = useState<Record<string, ServerDiscovered>>({});
  const [running, setRunning] = useState(false);
  useEffect(() => onEvent('discovery.found', (each) => setFound((all) => ({ ...all, [each.serverId]: each }))), []);
  useEffect(() => () => void api.discovery.cancel(), []);

  async function discover(): Promise<void> {
    setFound({});
    setRunning(true);
    await api.discovery.discover(chosen).finally(() => setRunning(false));
  }

  const done = Object.keys(found).length;
  const failed = Object.values(found).filter(({ problem }) => problem).length;
  const isAll = chosen.length === servers.length;
  const footer = (
    <>
      <output className="mr-auto text-muted">
        {running
          ? `${done} of ${chosen.length} read`
          : done > 0 && `${plural(done - failed, 'server')} read, ${failed} failed`}
      </output>
      {servers.length > 1 && (
        <Button variant="link" disabled={running} onClick={() => setChosen(isAll ? [] : servers.map(({ id }) => id))}>
          {isAll ? 'Select none' : 'Select all'}
        </Button>
      )}
      <Button onClick={running ? () => api.discovery.cancel() : onClose}>{running ? 'Cancel' : 'Done'}</Button>
      <Button variant="primary" disabled={running || chosen.length === 0} onClick={discover}>
        Start {plural(chosen.length, 'server')}
      </Button>
    </>
  );
  return (
    <Dialog wide title="Discover what all servers offer" onClose={onClose} footer={footer}>
      <p className="text-muted">
        Each server runs just long enough to list its tools, prompts and resources. The palette can then search them
        while it is not connected.
      </p>
      {servers.length === 0 && <EmptyState title="No servers yet" hint="Add a server or open a config first." />}
      <ul aria-label="Servers" className="empty:hidden">
        {servers.map(({ id, spec }) => (
          <li
            key={id}
            className="grid grid-cols-[180px_1fr_280px] items-start gap-3 border-t py-1.5 leading-5 wrap-anywhere"
          >
            <Checkbox
              label={
                <span title={spec.name} className="truncate">
                  {spec.name}
                </span>
              }
              checked={chosen.includes(id)}
              disabled={running}
              onChange={({ target }) =>
                setChosen(target.checked ? [...chosen, id] : chosen.filter((each) => each !== id))
              }
            />
            <span className="font-mono text-sm text-muted">
              <LaunchText spec={spec} />
            </span>
            <span className="text-sm">
              {running && chosen.includes(id) && !found[id] && <Spinner />}
              {found[id]?.offers}
              {found[id]?.problem && <span className="block text-bad">{found[id].problem.message}</span>}
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
