import { type ChangeEvent, type ReactElement, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { Field, Input, Select, TextArea } from '#renderer/ui/Input.tsx';
import type { LaunchInput, LaunchOption } from '#shared/discovery/registry.ts';
import { useRegistry } from './store.ts';

const NOTHING: Record<string, string> = {};

function InputField({
  input,
  value,
  onChange,
}: {
  input: LaunchInput;
  value: string;
  onChange: (value: string) => void;
}): ReactElement {
  const { name, required, secret, repeated, place, format, description, default: preset, placeholder } = input;
  const choices = input.choices?.length ? input.choices : format === 'boolean' ? ['true', 'false'] : undefined;
  const traits = [
    required ? 'required' : 'optional',
    place === 'url' ? 'in the URL' : place,
    secret && 'secret',
    repeated && !choices && 'one to a line',
  ];
  const control = {
    value,
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) =>
      onChange(target.value),
  };
  const unset = preset ? `${preset} (default)` : placeholder;
  return (
    <Field label={`${name} (${traits.filter(Boolean).join(', ')})`} hint={description}>
      {choices ? (
        <Select {...control}>
          <option value="">{unset ?? 'not set'}</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </Select>
      ) : repeated ? (
        <TextArea {...control} placeholder={unset} className="font-mono text-sm" />
      ) : (
        <Input {...control} placeholder={unset} type={secret ? 'password' : 'text'} className="font-mono text-sm" />
      )}
    </Field>
  );
}

/** The values that one way of running a server asks for, the command that they make, and its approval. */
export function LaunchPanel({
  name,
  index,
  option,
}: {
  name: string;
  index: number;
  option: LaunchOption;
}): ReactElement {
  const key = JSON.stringify([name, option.source]);
  const typed = useRegistry(({ values }) => values[key] ?? NOTHING);
  const [adding, setAdding] = useState(false);
  const valueOf = (input: LaunchInput): string => (Object.hasOwn(typed, input.name) && typed[input.name]) || '';
  const values = Object.fromEntries(
    option.inputs.map((input) => [
      input.name,
      valueOf(input)
        .split('\n')
        .map((line) => line.trim()),
    ]),
  );
  const choice = { name, option: index, values };
  const { value: line, problem, loading } = useRequest([choice], () => api.registry.preview(choice));
  const isRemote = option.kind === 'remote';
  const isReady = line !== undefined && !loading && !adding;

  async function approve(): Promise<void> {
    if (!isReady) return;
    setAdding(true);
    const id = await api.registry.add({ ...choice, approved: line }).finally(() => setAdding(false));
    showServer(id, 'tools');
    await api.servers.connect({ id });
  }

  return (
    <>
      {option.inputs.map((input) => (
        <InputField
          key={input.name}
          input={input}
          value={valueOf(input)}
          onChange={(value) =>
            useRegistry.setState((state) => ({ values: { ...state.values, [key]: { ...typed, [input.name]: value } } }))
          }
        />
      ))}
      {/* What is approved stays in view, however many fields there are. */}
      <div className="sticky bottom-0 -mb-3 flex flex-col gap-1 border-t bg-canvas py-3">
        <h3 className="text-sm font-medium">{isRemote ? 'Address' : 'Command'}</h3>
        <output
          aria-label={isRemote ? 'Address' : 'Command'}
          tabIndex={0}
          className="max-h-[45vh] overflow-y-auto rounded-md border bg-panel p-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap"
        >
          {line ?? <span className="font-sans text-muted">{problem?.message ?? '…'}</span>}
        </output>
        <div className="mt-2 flex items-center gap-3">
          <CommandButton
            id="approve-registry-server"
            title="Approve and connect"
            detail={name}
            shortcut="Enter"
            variant="primary"
            disabled={!isReady}
            run={approve}
          />
          <p className="text-sm text-muted">
            {isRemote
              ? 'What you fill in is sent to this address.'
              : 'This downloads and runs code with your permissions.'}{' '}
            The Registry does not review what it lists.
          </p>
        </div>
      </div>
    </>
  );
}
