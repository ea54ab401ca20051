import { type ReactElement, useState } from 'react';
import type { Environment, EnvironmentList, EnvironmentVariable } from '#shared/collections/environment.ts';
import { valueAsTyped } from '#shared/collections/variables.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { asJson, BLANK_VARIABLE, VariableRows } from './VariableRows.tsx';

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

const blank = (name: string): Environment => ({ name, variables: [BLANK_VARIABLE] });

export default function EnvironmentsDialog({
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
            <span className="max-w-52 truncate">{name || 'Unnamed'}</span>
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
                className="w-52"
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
          <VariableRows key={index} variables={current.variables} onChange={(variables) => change({ variables })} />
        </>
      )}
      <p className="text-sm text-muted">
        Write <code className="font-mono">{'{{name}}'}</code> in arguments, commands, URLs and headers. A value keeps
        its JSON type, so put a number in quotes to make it text.
      </p>
    </FormDialog>
  );
}
