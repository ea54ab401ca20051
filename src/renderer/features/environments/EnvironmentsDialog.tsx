import { X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { Environment, EnvironmentList, EnvironmentVariable } from '#shared/collections/environment.ts';
import { looksLikeJson, typedValue, valueAsTyped } from '#shared/collections/variables.ts';
import { isSecretName } from '#shared/secrets.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { Checkbox, Field, Input } from '#renderer/ui/Input.tsx';

/** Applies `change` to each value that is at hand; a stored secret's is not. */
function withValues(
  environments: Environment[],
  change: (text: string, variable: EnvironmentVariable) => string,
): Environment[] {
  return environments.map(({ name, variables }) => ({
    name,
    variables: variables
      .filter((each) => each.name || each.valueText)
      .map((each) => ({ ...each, valueText: each.valueText === undefined ? undefined : change(each.valueText, each) })),
  }));
}

/** A secret is text, even if it is all digits. */
function asJson(typed: string, { secret }: EnvironmentVariable): string {
  return secret ? JSON.stringify(typed) : looksLikeJson(typed) ? typed : typedValue(typed);
}

function typeOf(variable: EnvironmentVariable): string {
  const types: Record<string, string> = {
    '"': 'string',
    '{': 'object',
    '[': 'array',
    t: 'boolean',
    f: 'boolean',
    n: 'null',
  };
  return (
    types[
      asJson(variable.valueText ?? '', variable)
        .trimStart()
        .charAt(0)
    ] ?? 'number'
  );
}

function VariableRow({
  variable,
  number,
  onChange,
}: {
  variable: EnvironmentVariable;
  number: number;
  onChange: (variable: EnvironmentVariable | null) => void;
}): ReactElement {
  const { name, valueText, secret = false } = variable;
  return (
    <div className="flex items-center gap-2">
      <Input
        aria-label={`Name of variable ${number}`}
        placeholder="name"
        className="w-44 font-mono text-sm"
        value={name}
        onChange={({ target }) =>
          onChange({ ...variable, name: target.value, secret: valueText === '' ? isSecretName(target.value) : secret })
        }
      />
      <Input
        aria-label={`Value of variable ${number}`}
        type={secret ? 'password' : 'text'}
        placeholder={valueText === undefined ? 'Stored. Type to replace it' : 'Text or JSON'}
        className="flex-1 font-mono text-sm"
        value={valueText ?? ''}
        onChange={({ target }) => onChange({ ...variable, valueText: target.value })}
      />
      <span className="w-12 text-sm text-muted">{typeOf(variable)}</span>
      <Checkbox
        label="Secret"
        aria-label={`Secret: variable ${number}`}
        checked={secret}
        disabled={valueText === undefined}
        onChange={({ target }) => onChange({ ...variable, secret: target.checked })}
      />
      <IconButton icon={X} label={`Remove variable ${number}`} onClick={() => onChange(null)} />
    </div>
  );
}

const blank = (name: string): Environment => ({ name, variables: [{ name: '', valueText: '' }] });

export function EnvironmentsDialog({
  list,
  onSave,
  onClose,
}: {
  list: EnvironmentList;
  onSave: (list: EnvironmentList) => Promise<void>;
  onClose: () => void;
}): ReactElement {
  const [environments, setEnvironments] = useState(() =>
    list.environments.length > 0 ? withValues(list.environments, valueAsTyped) : [blank(list.active ?? 'local')],
  );
  const [index, setIndex] = useState(() =>
    Math.max(
      0,
      environments.findIndex(({ name }) => name === list.active),
    ),
  );
  // The first environment that a user makes is the one that they mean to use.
  const [active, setActive] = useState(list.environments.length > 0 ? list.active : (list.active ?? 'local'));
  const current = environments[index];
  const change = (changes: Partial<Environment>): void =>
    current && setEnvironments(environments.with(index, { ...current, ...changes }));

  function remove(): void {
    if (current?.name === active) setActive(null);
    setEnvironments(environments.toSpliced(index, 1));
    setIndex(0);
  }

  function add(): void {
    setEnvironments([...environments, blank(`environment-${environments.length + 1}`)]);
    setIndex(environments.length);
  }

  return (
    <FormDialog
      title="Environments"
      action="Save"
      wide
      onSubmit={() => onSave({ active, environments: withValues(environments, asJson) })}
      onClose={onClose}
    >
      <div role="group" aria-label="Environments" className="flex flex-wrap gap-1.5">
        {environments.map(({ name }, at) => (
          <Button key={at} variant="chip" aria-pressed={at === index} onClick={() => setIndex(at)}>
            {name || 'Unnamed'}
          </Button>
        ))}
        <Button variant="link" onClick={add}>
          Add environment
        </Button>
      </div>
      {current && (
        <>
          <div className="flex items-end justify-between">
            <Field label="Name of the environment">
              <Input
                value={current.name}
                onChange={({ target }) => {
                  if (current.name === active) setActive(target.value);
                  change({ name: target.value });
                }}
              />
            </Field>
            <Button variant="danger" onClick={remove}>
              Remove environment
            </Button>
          </div>
          {current.variables.map((variable, at) => (
            <VariableRow
              key={`${index}/${at}`}
              variable={variable}
              number={at + 1}
              onChange={(next) =>
                change({ variables: next ? current.variables.with(at, next) : current.variables.toSpliced(at, 1) })
              }
            />
          ))}
          <Button
            variant="link"
            className="self-start"
            onClick={() => change({ variables: [...current.variables, { name: '', valueText: '' }] })}
          >
            Add variable
          </Button>
        </>
      )}
      <p className="text-sm text-muted">
        Write <code className="font-mono">{'{{name}}'}</code> in arguments, commands, URLs and headers. A value keeps
        its JSON type, so put a number in quotes to make it text.
      </p>
    </FormDialog>
  );
}
