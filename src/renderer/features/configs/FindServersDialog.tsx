import { type ReactElement, useState } from 'react';
import { clientName } from '#shared/config/client-names.ts';
import { plural } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { openFiles } from '#renderer/app/files.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { shortPath, useServers } from '#renderer/features/servers/store.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Checkbox } from '#renderer/ui/Input.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { FilePath } from './FilePath.tsx';
import { ConfigWarnings } from './Remarks.tsx';

export default function FindServersDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [projectDir, setProjectDir] = useState<string>();
  const [skipped, setSkipped] = useState<string[]>([]);
  const groups = useServers((servers) => servers.groups);
  const { value: found, problem, loading } = useRequest([projectDir], () => api.configs.find({ projectDir }));
  const isOpen = (file: string): boolean => groups?.some((group) => group.file === file) ?? false;
  const chosen = found?.filter(({ file, names }) => names.length > 0 && !isOpen(file) && !skipped.includes(file)) ?? [];
  const count = chosen.reduce((sum, { names }) => sum + names.length, 0);

  async function add(): Promise<void> {
    await openFiles(chosen.map(({ file }) => file));
    onClose();
  }

  const footer = (
    <>
      <Button className="mr-auto" onClick={async () => setProjectDir((await api.configs.pickProject()) ?? projectDir)}>
        Look in a project…
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={loading || count === 0} onClick={add}>
        {count > 0 ? `Add ${plural(count, 'server')}` : 'Add'}
      </Button>
    </>
  );
  return (
    <Dialog title="Find my servers" onClose={onClose} footer={footer}>
      {problem && <ProblemView problem={problem} />}
      {loading && <Loading>Reading your clients' configs…</Loading>}
      {!loading && found?.length === 0 && (
        <EmptyState
          title="No servers found"
          hint={`No client has an MCP server set up for this user${projectDir ? ` or in ${shortPath(projectDir)}` : ''}.`}
        />
      )}
      {!loading && found && found.length > 0 && (
        <>
          <ul aria-label="Config files" className="flex flex-col gap-3">
            {found.map(({ file, client, names, problems }) => (
              <li key={file} className="flex flex-col gap-1">
                <Checkbox
                  disabled={names.length === 0 || isOpen(file)}
                  checked={isOpen(file) || chosen.some((each) => each.file === file)}
                  onChange={({ target }) =>
                    setSkipped(target.checked ? skipped.filter((other) => other !== file) : [...skipped, file])
                  }
                  label={
                    <>
                      <span className="shrink-0 font-medium">{clientName(client)}</span>{' '}
                      <FilePath path={file} className="text-sm text-muted" />
                      {isOpen(file) && <Badge>added</Badge>}
                    </>
                  }
                />
                <div className="flex flex-col gap-1 pl-5.5">
                  <p className="line-clamp-3 wrap-anywhere empty:hidden">{names.slice(0, 200).join(', ')}</p>
                  <ConfigWarnings
                    checks={problems.map((each) => ({ ...each, message: each.message.replace(file, 'This file') }))}
                  />
                </div>
              </li>
            ))}
          </ul>
          <p className="text-sm wrap-anywhere text-muted">
            {projectDir && `Also looked in ${shortPath(projectDir)}. `}The files stay where they are, and nothing
            starts.
          </p>
        </>
      )}
    </Dialog>
  );
}
