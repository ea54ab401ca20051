import type { ReactElement } from 'react';
import { shortPath, useServers } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Checkbox } from '#renderer/ui/Input.tsx';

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
      <div className="flex min-h-0 flex-col gap-1 overflow-y-auto p-0.5">
        {groups.map(({ file, servers }) => [
          <p
            key={file}
            dir="rtl"
            title={file ?? undefined}
            className="shrink-0 truncate pt-1 text-left text-xs text-muted"
          >
            <bdi>{file ? shortPath(file) : 'Added here'}</bdi>
          </p>,
          servers.map(({ id, spec }) => (
            <Checkbox
              key={id}
              label={<span className="truncate">{spec.name}</span>}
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
