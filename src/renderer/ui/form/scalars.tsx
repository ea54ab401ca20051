import type { ReactElement } from 'react';
import { asString } from '#shared/catalog.ts';
import { valueDraft } from '#shared/form/draft.ts';
import { jsonNumber } from '#shared/form/number-text.ts';
import { writeField } from '#shared/form/write.ts';
import { Button } from '../Button.tsx';
import { Input, TextArea } from '../Input.tsx';
import type { ControlProps } from './control.ts';

/** Formats whose values are tedious to type. */
const FILLERS = new Map<string | undefined, { title: string; make: () => string }>([
  ['date-time', { title: 'Now', make: () => new Date().toISOString().replace(/\.\d+/, '') }],
  ['date', { title: 'Today', make: () => new Date().toLocaleDateString('sv') }],
  ['time', { title: 'Now', make: () => `${new Date().toISOString().slice(11, 19)}Z` }],
  ['uuid', { title: 'Random', make: () => crypto.randomUUID() }],
]);

export function StringControl({ variant, draft, implied, onChange, hint, input }: ControlProps): ReactElement {
  const filler = FILLERS.get(asString(variant.schema.format));
  const type = (text: string): void => onChange(text || implied ? valueDraft(JSON.stringify(text)) : undefined);
  return (
    <div className="flex items-start gap-1.5">
      <TextArea
        {...input}
        className="flex-1"
        placeholder={hint}
        value={draft?.kind === 'value' ? (JSON.parse(draft.text) as string) : ''}
        onChange={(event) => type(event.target.value)}
      />
      {filler && <Button onClick={() => type(filler.make())}>{filler.title}</Button>}
    </div>
  );
}

export function NumberControl({ draft, implied, onChange, hint, input }: ControlProps): ReactElement {
  const text = draft && 'text' in draft ? draft.text : '';
  const type = (typed: string): void => onChange(typed || implied ? { kind: 'number', text: typed } : undefined);
  function respell(): void {
    const spelled = jsonNumber(text);
    if (spelled && spelled !== text) type(spelled);
  }
  return (
    <Input
      {...input}
      inputMode="decimal"
      className="w-full font-mono placeholder:font-sans"
      placeholder={hint}
      value={text}
      onChange={(event) => type(event.target.value)}
      onBlur={respell}
    />
  );
}

export function BooleanControl({ draft, onChange, hint, input }: ControlProps): ReactElement {
  const text = draft?.kind === 'value' ? draft.text : undefined;
  return (
    <div className="flex h-6 items-center gap-2">
      <input
        {...input}
        type="checkbox"
        className="size-4 accent-primary"
        checked={text === 'true'}
        onChange={(event) => onChange(valueDraft(String(event.target.checked)))}
      />
      <span className={text ? 'font-mono' : 'text-muted'}>{text ?? hint}</span>
    </div>
  );
}

/** For a value of any type, and for one that does not fit its field. */
export function JsonControl({ field, draft, implied, onChange, hint, input }: ControlProps): ReactElement {
  const text = draft && ('text' in draft ? draft.text : writeField(field, draft, true));
  return (
    <TextArea
      {...input}
      className="w-full font-mono placeholder:font-sans"
      placeholder={hint}
      value={text ?? ''}
      onChange={({ target }) => onChange(target.value || implied ? { kind: 'raw', text: target.value } : undefined)}
    />
  );
}
