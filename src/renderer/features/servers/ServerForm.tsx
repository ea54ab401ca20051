import type { ReactElement } from 'react';
import { fromLine, toLine } from '#shared/one-line.ts';
import type { ServerSpec, TransportKind } from '#shared/server.ts';
import { Checkbox, Field, Input, Select, TextArea } from '#renderer/ui/Input.tsx';
import { PairsEditor } from './PairsEditor.tsx';

interface Props {
  spec: ServerSpec;
  onChange: (spec: ServerSpec) => void;
}

const isBearer = ([name, value]: [string, string]): boolean =>
  /^authorization$/i.test(name) && value.startsWith('Bearer ');

function StdioFields({ spec, onChange }: Props): ReactElement {
  return (
    <>
      <Field label="Command">
        <Input
          required
          className="font-mono text-sm"
          value={spec.command ?? ''}
          onChange={({ target }) => onChange({ ...spec, command: target.value })}
        />
      </Field>
      <Field
        label="Arguments"
        hint={'One on each line, with no quotes. Write an empty one as "", and one of several lines as "a\\nb".'}
      >
        <TextArea
          className="font-mono text-sm"
          defaultValue={spec.args.map(toLine).join('\n')}
          onChange={({ target }) => onChange({ ...spec, args: target.value.split('\n').filter(Boolean).map(fromLine) })}
        />
      </Field>
      <Field label="Working folder">
        <Input
          className="font-mono text-sm"
          placeholder={spec.origin?.file ? "The config's project or folder" : 'The default folder'}
          value={spec.cwd ?? ''}
          onChange={({ target }) => onChange({ ...spec, cwd: target.value || null })}
        />
      </Field>
      <PairsEditor
        title="Environment variables"
        noun="variable"
        initial={spec.env}
        onChange={(env) => onChange({ ...spec, env })}
      />
      <Checkbox
        label="Inherit all of Sonde's variables, not just the few that clients pass"
        checked={spec.options?.inheritEnv ?? false}
        onChange={({ target }) => onChange({ ...spec, options: { ...spec.options, inheritEnv: target.checked } })}
      />
    </>
  );
}

function RemoteFields({ spec, onChange }: Props): ReactElement {
  const bearer = Object.entries(spec.headers).find(isBearer);
  const others = Object.fromEntries(Object.entries(spec.headers).filter((header) => !isBearer(header)));
  const token = bearer?.[1].slice('Bearer '.length) ?? '';
  const change = (headers: Record<string, string>, newToken: string): void =>
    onChange({ ...spec, headers: newToken ? { Authorization: `Bearer ${newToken}`, ...headers } : headers });
  return (
    <>
      <Field label="URL">
        <Input
          required
          className="font-mono text-sm"
          value={spec.url ?? ''}
          onChange={({ target }) => onChange({ ...spec, url: target.value.trim() })}
        />
      </Field>
      <Field label="Bearer token" hint="Sent as the Authorization header, and kept with your secrets.">
        <Input
          type={token.includes('{') ? 'text' : 'password'}
          className="font-mono text-sm"
          value={token}
          onChange={({ target }) => change(others, target.value.replace(/^Bearer /, '').trim())}
        />
      </Field>
      <PairsEditor title="Headers" noun="header" initial={others} onChange={(headers) => change(headers, token)} />
    </>
  );
}

/** The fields of a server's entry. Give it a new `key` to show another spec. */
export function ServerForm({ spec, onChange }: Props): ReactElement {
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Field label="Name">
          <Input required value={spec.name} onChange={({ target }) => onChange({ ...spec, name: target.value })} />
        </Field>
        <Field label="Transport">
          <Select
            value={spec.transport}
            onChange={({ target }) => onChange({ ...spec, transport: target.value as TransportKind })}
          >
            <option value="stdio">stdio</option>
            <option value="http">Streamable HTTP</option>
            <option value="sse">HTTP+SSE (older)</option>
          </Select>
        </Field>
      </div>
      {spec.transport === 'stdio' ? (
        <StdioFields spec={spec} onChange={onChange} />
      ) : (
        <RemoteFields spec={spec} onChange={onChange} />
      )}
    </>
  );
}
