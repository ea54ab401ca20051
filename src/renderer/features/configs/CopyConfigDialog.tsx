import { type ReactElement, useState } from 'react';
import { CLIENT_IDS, clientName } from '#shared/config/client-names.ts';
import { type Shell, SHELLS } from '#shared/config/command-line.ts';
import type { ExportedConfig, ExportForm } from '#shared/config/export.ts';
import type { ServerSpec } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import { copyText, showNote } from '#renderer/app/toasts.ts';
import { type Requested, useRequest } from '#renderer/app/use-request.ts';
import { shortPath } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { Checkbox, Select } from '#renderer/ui/Input.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { InstallDialog } from './InstallDialog.tsx';
import { Remarks } from './Remarks.tsx';
import { ServerPicker } from './ServerPicker.tsx';
import { useLastClient } from './store.ts';

const FORM_NAMES: Record<ExportForm, string> = { file: 'File', command: 'Command', link: 'Link' };
const SHELL_NAMES: Record<Shell, string> = { posix: 'bash or zsh', powershell: 'PowerShell', cmd: 'cmd.exe' };

function Preview({ value, problem, loading }: Requested<ExportedConfig | undefined>): ReactElement {
  if (problem) return <ProblemView problem={problem} tone="warn" />;
  if (!value) return loading ? <Loading>Writing…</Loading> : <EmptyState title="Choose one or more servers" />;
  return (
    <>
      <div className="flex min-h-0 flex-1 flex-col rounded-md border bg-field p-2">
        <CodeView label="Preview" text={value.text} language={value.text.startsWith('{') ? 'json' : 'plaintext'} />
      </div>
      <Remarks {...value} />
    </>
  );
}

async function save({ text, fileName }: ExportedConfig): Promise<void> {
  const file = await api.configs.save({ text, fileName });
  if (file) showNote(`Saved ${shortPath(file)}`);
}

interface Props {
  initial: string[] | ServerSpec[];
  initialClient?: string;
  onClose: () => void;
}

export default function CopyConfigDialog({ initial, initialClient, onClose }: Props): ReactElement {
  const [servers, setServers] = useState(initial);
  const [client, setClient] = useState(initialClient ?? useLastClient.getState().client);
  const [wantedForm, setForm] = useState<ExportForm>('file');
  const [wantedShell, setShell] = useState<Shell>();
  const [placeholders, setPlaceholders] = useState(false);
  const [isInstalling, setInstalling] = useState(false);
  const known = useRequest([], () => api.configs.clients()).value;
  const summary = known?.clients.find(({ id }) => id === client);
  const form = summary?.forms.includes(wantedForm) ? wantedForm : 'file';
  const shell = wantedShell ?? known?.shell ?? 'posix';
  const request = { servers, client, form, shell, placeholders };
  const preview = useRequest([request], async () => (servers.length > 0 ? api.configs.export(request) : undefined));
  const ready = preview.loading ? undefined : preview.value;

  if (isInstalling && summary) return <InstallDialog {...{ servers, placeholders, onClose }} client={summary} />;
  const footer = (
    <>
      <div className="mr-auto">
        {(placeholders || Boolean(preview.value?.secrets.length)) && (
          <Checkbox
            label="Use placeholders for secrets"
            checked={placeholders}
            onChange={({ target }) => setPlaceholders(target.checked)}
          />
        )}
      </div>
      <Button disabled={!ready} onClick={() => ready && save(ready)}>
        Save as…
      </Button>
      {summary?.hasUserFile && (
        <Button disabled={servers.length === 0} onClick={() => setInstalling(true)}>
          Install…
        </Button>
      )}
      <Button variant="primary" disabled={!ready} onClick={() => ready && copyText(ready.text)}>
        Copy
      </Button>
    </>
  );
  return (
    <Dialog wide title="Copy a config" onClose={onClose} footer={footer}>
      <div className="flex h-[58vh] flex-row-reverse gap-4">
        <div className="flex min-w-0 flex-1 flex-col gap-2">
          <div className="flex shrink-0 items-center gap-1.5">
            <Select
              aria-label="Client"
              className="mr-2 w-44"
              value={client}
              onChange={({ target }) => {
                setClient(target.value);
                useLastClient.setState({ client: target.value });
              }}
            >
              {CLIENT_IDS.map((id) => (
                <option key={id} value={id}>
                  {clientName(id)}
                </option>
              ))}
            </Select>
            {summary &&
              summary.forms.length > 1 &&
              summary.forms.map((each) => (
                <Button key={each} variant="chip" aria-pressed={each === form} onClick={() => setForm(each)}>
                  {FORM_NAMES[each]}
                </Button>
              ))}
            {form === 'command' && (
              <Select
                aria-label="Shell"
                className="ml-auto"
                value={shell}
                onChange={({ target }) => setShell(target.value as Shell)}
              >
                {SHELLS.map((each) => (
                  <option key={each} value={each}>
                    {SHELL_NAMES[each]}
                  </option>
                ))}
              </Select>
            )}
            {form === 'file' && (
              <span className="ml-auto truncate font-mono text-sm text-muted">{preview.value?.fileName}</span>
            )}
          </div>
          <Preview {...preview} />
        </div>
        {typeof initial[0] !== 'object' && <ServerPicker ids={servers as string[]} onChange={setServers} />}
      </div>
    </Dialog>
  );
}
