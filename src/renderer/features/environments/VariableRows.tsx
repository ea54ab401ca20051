import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { EnvironmentVariable } from '#shared/collections/environment.ts';
import { looksLikeJson, typedValue } from '#shared/collections/variables.ts';
import { isSecretName } from '#shared/secrets.ts';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { Checkbox, Input } from '#renderer/ui/Input.tsx';
import { useRowFocus } from '#renderer/ui/use-row-focus.ts';

export const BLANK_VARIABLE: EnvironmentVariable = { name: '', valueText: '' };

/** By the first character of the JSON. */
const TYPES: Record<string, string> = {
  '"': 'string',
  '{': 'object',
  '[': 'array',
  t: 'boolean',
  f: 'boolean',
  n: 'null',
};

/** A secret is text, even if it is all digits. */
export function asJson(typed: string, { secret }: EnvironmentVariable): string {
  return secret ? JSON.stringify(typed) : looksLikeJson(typed) ? typed : typedValue(typed);
}

function typeOf(variable: EnvironmentVariable): string {
  const json = asJson(variable.valueText ?? '', variable);
  return TYPES[json.trimStart().charAt(0)] ?? 'number';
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
    <div data-row className="flex items-center gap-2">
      <Input
        aria-label={`Name of variable ${number}`}
        placeholder="name"
        className="w-52 shrink-0 font-mono text-sm"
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

export function VariableRows({
  variables,
  onChange,
}: {
  variables: EnvironmentVariable[];
  onChange: (variables: EnvironmentVariable[]) => void;
}): ReactElement {
  const { list, changeAt } = useRowFocus(onChange);
  return (
    <div ref={list} role="group" aria-label="Variables" className="flex flex-col gap-1.5">
      <span className="text-sm font-medium">Variables</span>
      {variables.map((variable, at) => (
        <VariableRow
          key={at}
          variable={variable}
          number={at + 1}
          onChange={(next) => (next ? onChange(variables.with(at, next)) : changeAt(at, variables.toSpliced(at, 1)))}
        />
      ))}
      <Button
        variant="link"
        className="self-start"
        onClick={() => changeAt(variables.length, [...variables, BLANK_VARIABLE])}
      >
        Add variable
      </Button>
    </div>
  );
}
