import { type FormEvent, type ReactElement, useState } from 'react';
import type { AlertSettings } from '#shared/contract/monitor.ts';
import { problemOf, type Problem } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Checkbox, Field, Input } from '#renderer/ui/Input.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';

function AlertSettingsDialog({ saved, onClose }: { saved: AlertSettings; onClose: () => void }): ReactElement {
  const [notify, setNotify] = useState(saved.notify);
  const [posts, setPosts] = useState(saved.webhookHost !== undefined);
  const [url, setUrl] = useState('');
  const [problem, setProblem] = useState<Problem>();

  function save(event: FormEvent): void {
    event.preventDefault();
    const webhook = posts ? url.trim() || undefined : null;
    api.monitor
      .changeAlertSettings({ notify, webhook })
      .then(onClose, (error: unknown) => setProblem(problemOf(error)));
  }

  return (
    <Dialog
      title="Alert settings"
      onClose={onClose}
      footer={
        <Button variant="primary" type="submit" form="alerts">
          Save
        </Button>
      }
    >
      <form id="alerts" onSubmit={save} className="flex flex-col gap-3">
        <p className="text-muted">
          A monitor alerts once when its server goes down or recovers, its score drops or its catalog changes.
        </p>
        <Checkbox
          label="Show a desktop notification"
          checked={notify}
          onChange={({ target }) => setNotify(target.checked)}
        />
        <Checkbox label="Post to a webhook" checked={posts} onChange={({ target }) => setPosts(target.checked)} />
        {posts && (
          <Field label="Webhook URL" hint="Each alert is posted as JSON. The URL is kept as a secret.">
            <Input
              required={!saved.webhookHost}
              placeholder={saved.webhookHost ? `Saved, at ${saved.webhookHost}` : 'https://'}
              value={url}
              onChange={({ target }) => setUrl(target.value)}
            />
          </Field>
        )}
        {problem && <ProblemView problem={problem} />}
      </form>
    </Dialog>
  );
}

export async function openAlertSettings(): Promise<void> {
  const saved = await api.monitor.alertSettings();
  openDialog((close) => <AlertSettingsDialog saved={saved} onClose={close} />);
}
