import { type ReactElement, useState } from 'react';
import { clientName } from '#shared/config/client-names.ts';
import type { ClientSummary } from '#shared/contract/configs.ts';
import type { ServerSpec } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import { Button } from '#renderer/ui/Button.tsx';
import ChangeDialog from './ChangeDialog.tsx';

interface Props {
  servers: (string | ServerSpec)[];
  client: ClientSummary;
  placeholders: boolean;
  onClose: () => void;
}

export function InstallDialog({ servers, client, placeholders, onClose }: Props): ReactElement {
  const [projectDir, setProjectDir] = useState<string>();
  return (
    <ChangeDialog
      title={`Install into ${clientName(client.id)}`}
      action="Install"
      planKey={[projectDir]}
      plan={() => api.configs.planInstall({ servers, client: client.id, placeholders, projectDir })}
      onClose={onClose}
    >
      {client.hasProjectFile && (
        <div role="group" aria-label="Where to install" className="flex gap-1.5">
          <Button variant="chip" aria-pressed={!projectDir} onClick={() => setProjectDir(undefined)}>
            For all my projects
          </Button>
          <Button
            variant="chip"
            aria-pressed={Boolean(projectDir)}
            onClick={async () => setProjectDir((await api.configs.pickProject()) ?? projectDir)}
          >
            For one project…
          </Button>
        </div>
      )}
    </ChangeDialog>
  );
}
