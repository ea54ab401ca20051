import { type ReactElement, useState } from 'react';
import type { AlertSettings } from '#shared/contract/monitor.ts';
import { api } from '#renderer/app/api.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { Checkbox, Field, Input } from '#renderer/ui/Input.tsx';

export default function AlertSettingsDialog({
  saved,
  onClose,
}: {
  saved: AlertSettings;
  onClose: () => void;
}): ReactElement {
  const [notify, setNotify] = useState(saved.notify);
  const [posts, setPosts] = useState(saved.webhookHost !== undefined);
  const [url, setUrl] = useState('');

  const save = (): Promise<void> =>
    api.monitor.changeAlertSettings({ notify, webhook: posts ? url.trim() || undefined : null });

  return (
    <FormDialog title="Alert settings" action="Save" onSubmit={save} onClose={onClose}>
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
    </FormDialog>
  );
}
