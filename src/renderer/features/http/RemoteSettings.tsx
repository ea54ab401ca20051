import { FolderOpen } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import {
  NETWORK_SETTINGS,
  OAUTH_SETTINGS,
  type RemoteKey,
  type RemoteSetting,
  settingEntries,
} from '#shared/remote.ts';
import { api } from '#renderer/app/api.ts';
import { CommandIcon } from '#renderer/app/CommandButton.tsx';
import type { SlotProps } from '#renderer/app/feature.ts';
import { Disclosure } from '#renderer/ui/Disclosure.tsx';
import { Field, Input, Select } from '#renderer/ui/Input.tsx';

type Props = SlotProps['serverSettings'];

function Setting({
  setting,
  value,
  onChange,
}: {
  setting: RemoteSetting;
  value: string;
  onChange: (value: string) => void;
}): ReactElement {
  const { label, help, kind, choices } = setting;
  const choose = async (): Promise<void> => onChange((await api.app.pickFiles({ title: label }))[0] ?? value);
  return (
    <div className="relative">
      <Field label={label} hint={help.replace(/^[a-z](?![a-z]*_)/, (letter) => letter.toUpperCase())}>
        {choices ? (
          <Select
            value={value || choices[0]}
            onChange={({ target }) => onChange(target.selectedIndex === 0 ? '' : target.value)}
          >
            {choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </Select>
        ) : (
          <Input
            type={kind === 'secret' && !value.includes('{') ? 'password' : 'text'}
            className={kind === 'file' ? 'pr-8 font-mono text-sm' : 'font-mono text-sm'}
            value={value}
            onChange={({ target }) => onChange(target.value)}
          />
        )}
      </Field>
      {kind === 'file' && (
        <CommandIcon
          id={`choose-${label}`}
          icon={FolderOpen}
          label={`Choose a file for ${label}`}
          className="absolute top-[23px] right-0.5"
          run={choose}
        />
      )}
    </div>
  );
}

function Section({
  title,
  table,
  spec,
  onChange,
}: Props & { title: string; table: Partial<Record<RemoteKey, RemoteSetting>> }): ReactElement {
  const settings = settingEntries(table);
  const remote = spec.options?.remote ?? {};
  const [startsOpen] = useState(settings.some(([key]) => remote[key]));
  function change(key: RemoteKey, value: string): void {
    const entries = Object.entries({ ...remote, [key]: value }).filter(([, text]) => text);
    onChange({
      ...spec,
      options: { ...spec.options, remote: entries.length > 0 ? Object.fromEntries(entries) : undefined },
    });
  }
  return (
    <Disclosure summary={<span className="font-medium">{title}</span>} open={startsOpen}>
      <div className="grid grid-cols-2 gap-3 pt-2 pl-4">
        {settings.map(([key, setting]) => (
          <Setting key={key} setting={setting} value={remote[key] ?? ''} onChange={(value) => change(key, value)} />
        ))}
      </div>
    </Disclosure>
  );
}

export function RemoteSettings(props: Props): ReactElement | null {
  if (props.spec.transport === 'stdio') return null;
  return (
    <>
      <Section title="Proxy and certificates" table={NETWORK_SETTINGS} {...props} />
      <Section title="OAuth client" table={OAUTH_SETTINGS} {...props} />
    </>
  );
}
