import { Eye, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { fromLine, toLine } from '#shared/one-line.ts';
import { isSecretName } from '#shared/secrets.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { IconButton } from '#renderer/ui/Button.tsx';
import { Input } from '#renderer/ui/Input.tsx';

type Pair = [name: string, value: string];

interface Props {
  title: string;
  noun: string;
  initial: Record<string, string>;
  onChange: (pairs: Record<string, string>) => void;
}

/** Keeps its own rows, since a half-typed name may be blank or a repeat. */
export function PairsEditor({ title, noun, initial, onChange }: Props): ReactElement {
  const [rows, setRows] = useState<Pair[]>(() =>
    Object.entries(initial).map(([name, value]) => [name, value && toLine(value)]),
  );
  const [revealed, setRevealed] = useState<string>();
  function change(next: Pair[]): void {
    setRows(next);
    onChange(
      Object.fromEntries(next.filter(([name]) => name.trim()).map(([name, value]) => [name.trim(), fromLine(value)])),
    );
  }
  const [addedAt, setAddedAt] = useState<number>();
  function addRow(): void {
    setRows([...rows, ['', '']]);
    setAddedAt(rows.length);
  }
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1 text-sm font-medium">{title}</legend>
      {rows.map(([name, value], index) => (
        <div key={index} className="flex items-center gap-1.5 font-mono text-sm">
          <Input
            aria-label={`Name of ${noun} ${index + 1}`}
            autoFocus={index === addedAt}
            placeholder="Name"
            className="w-1/3"
            value={name}
            onChange={({ target }) => change(rows.with(index, [target.value, value]))}
          />
          <Input
            aria-label={`Value of ${name || `${noun} ${index + 1}`}`}
            placeholder="Value"
            className="flex-1"
            type={isSecretName(name) && name !== revealed && !value.includes('{') ? 'password' : 'text'}
            value={value}
            onChange={({ target }) => change(rows.with(index, [name, target.value]))}
            onPaste={(event) => {
              // The field would join the lines of a pasted key or certificate.
              const pasted = event.clipboardData.getData('text');
              if (!pasted.trim().includes('\n')) return;
              event.preventDefault();
              change(rows.with(index, [name, toLine(pasted)]));
            }}
          />
          {isSecretName(name) && (
            <IconButton
              icon={Eye}
              label={`Reveal ${name}`}
              aria-pressed={name === revealed}
              onClick={() => setRevealed(name === revealed ? undefined : name)}
            />
          )}
          <IconButton
            icon={X}
            label={`Remove ${name || `${noun} ${index + 1}`}`}
            onClick={() => change(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <CommandButton
        id={`add-${noun}`}
        title={`Add a ${noun}`}
        variant="link"
        className="-ml-1 self-start"
        run={addRow}
      />
    </fieldset>
  );
}
