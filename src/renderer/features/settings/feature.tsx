import { Settings as SettingsIcon } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Settings } from '#shared/settings.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import type { Feature } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Field, Input, Select } from '#renderer/ui/Input.tsx';

function SettingsDialog({ saved, onClose }: { saved: Settings; onClose: () => void }): ReactElement {
  const [settings, setSettings] = useState(saved);
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form="settings">
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Settings" onClose={onClose} footer={footer}>
      <form
        id="settings"
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          void api.app.changeSettings(settings).then(onClose);
        }}
      >
        <Field
          label="Size limit for traffic and history, in MB"
          hint="Past it the oldest logs and notifications go first, then the oldest calls. A row marks the gap."
        >
          <Input
            type="number"
            required
            min={10}
            max={100_000}
            defaultValue={saved.storeLimitMb}
            onChange={({ target }) => setSettings({ ...settings, storeLimitMb: target.valueAsNumber })}
          />
        </Field>
        {saved.secretsWithoutKeychain && (
          <Field label="Keep new secrets" hint="For when the OS keychain is missing or locked.">
            <Select
              value={settings.secretsWithoutKeychain}
              onChange={({ target }) =>
                setSettings({ ...settings, secretsWithoutKeychain: target.value as 'file' | 'run' })
              }
            >
              <option value="file">In a private file</option>
              <option value="run">Until Sonde closes</option>
            </Select>
          </Field>
        )}
      </form>
      <Slot name="settings" />
    </Dialog>
  );
}

async function openSettings(): Promise<void> {
  const saved = await api.app.settings();
  openDialog((close) => <SettingsDialog saved={saved} onClose={close} />);
}

let isAsking = false;

function askSecretPlace(): void {
  if (isAsking) return;
  isAsking = true;
  openDialog((close) => {
    const answer = (place: 'file' | 'run' | null) => (): void => {
      isAsking = false;
      close();
      void api.app.chooseSecretPlace(place);
    };
    const footer = (
      <>
        <Button onClick={answer('run')}>This run only</Button>
        <Button variant="primary" onClick={answer('file')}>
          Keep in a private file
        </Button>
      </>
    );
    return (
      <Dialog title="Where should secrets be kept?" onClose={answer(null)} footer={footer}>
        <p>
          The OS keychain is missing or locked. Sonde can keep secrets unencrypted in a file that only your user can
          read, or forget them when it closes. You can change this in the app's settings.
        </p>
      </Dialog>
    );
  });
}

export const feature: Feature = {
  start: () => onEvent('app.askSecretPlace', askSecretPlace),
  commands: () => [{ id: 'settings', title: 'App settings…', key: ',', run: openSettings }],
  slots: {
    topBar: () => <IconButton icon={SettingsIcon} label="App settings" className="order-2" onClick={openSettings} />,
  },
};
