import type { ReactElement } from 'react';
import { useServers } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Checkbox } from '#renderer/ui/Input.tsx';
import { FilePath } from './FilePath.tsx';

function showFirstTicked(list: HTMLElement | null): void {
  list?.querySelector(':checked')?.scrollIntoView({ block: 'center' });
}

/** The sidebar's servers, to tick. */
export function ServerPicker({ ids, onChange }: { ids: string[]; onChange: (ids: string[]) => void }): ReactElement {
  const groups = useServers((servers) => servers.groups) ?? [];
  const all = groups.flatMap(({ servers }) => servers.map(({ id }) => id));
  const chosen = new Set(ids);
  const isAll = all.every((id) => chosen.has(id));
  return (
    <div role="group" aria-label="Servers" className="flex w-48 shrink-0 flex-col gap-1">
      <div className="flex h-7 shrink-0 items-center justify-between">
        <span className="text-sm font-medium">Servers</span>
        <Button variant="link" onClick={() => onChange(isAll ? [] : all)}>
          {isAll ? 'Select none' : 'Select all'}
        </Button>
      </div>
      <div ref={showFirstTicked} className="flex min-h-0 flex-col gap-1 overflow-y-auto p-0.5">
        {groups.map(({ file, servers }) => [
          <p key={file} className="flex shrink-0 pt-1 text-xs text-muted">
            {file ? <FilePath path={file} /> : 'Added here'}
          </p>,
          servers.map(({ id, spec }) => (
            <Checkbox
              key={id}
              label={
                <span title={spec.name} className="truncate">
                  {spec.name}
                </span>
              }
              checked={chosen.has(id)}
              onChange={({ target }) =>
                onChange(all.filter((other) => (other === id ? target.checked : chosen.has(other))))
              }
            />
          )),
        ])}
      </div>
    </div>
  );
}
