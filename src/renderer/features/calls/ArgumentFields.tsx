import { type ReactElement, useEffect, useId, useState } from 'react';
import type { CompletionReference } from '#shared/contract/protocol.ts';
import { api } from '#renderer/app/api.ts';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Combobox } from '#renderer/ui/Combobox.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { TextArea } from '#renderer/ui/Input.tsx';

/** An argument of a prompt, or a variable of a template. Its value is always a string. */
export interface Argument {
  name: string;
  description?: string;
  required?: boolean;
}

type Values = Map<string, string>;

const COMPLETE_AFTER_MS = 120;

/** Stored as pairs, so that any name is only a name. */
export function saveValues(key: string, values: Values): void {
  setDraft(key, [...values], () => JSON.stringify(Object.fromEntries(values)));
}

/** Undefined while they load. */
export function useValues(key: string): Values | undefined {
  const pairs = useDraft<[string, string][]>(key);
  return pairs === undefined ? undefined : new Map(pairs);
}

interface Props extends ServerProps {
  reference: CompletionReference;
  fields: Argument[];
  values: Values;
  onChange: (values: Values) => void;
}

function ArgumentField({
  server,
  state,
  reference,
  field,
  values,
  onChange,
}: Props & { field: Argument }): ReactElement {
  const { name, description, required } = field;
  const id = useId();
  const value = values.get(name) ?? '';
  const [isFocused, setFocused] = useState(false);
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), COMPLETE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [value]);
  // 2024-11-05 has completion, but no capability to declare it with.
  const completes = state.identity?.capabilities.completions || state.identity?.protocolVersion === '2024-11-05';
  const { value: completion, problem } = useRequest([isFocused, settled], async () => {
    if (!isFocused || state.status !== 'connected') return undefined;
    const others = Object.fromEntries([...values].filter(([other, text]) => other !== name && text !== ''));
    return api.protocol.complete({ serverId: server.id, ref: reference, name, value: settled, others });
  });
  const input = { id, value, placeholder: required ? 'empty ""' : 'not sent', 'aria-describedby': `${id}-hint` };
  const change = (text: string): void => onChange(new Map(values).set(name, text));
  // A one-line box would drop the line breaks of pasted text.
  const [isLong, setLong] = useState(value.includes('\n'));
  return (
    <div className="flex flex-col gap-1">
      <label htmlFor={id} className="font-mono wrap-anywhere">
        {name}
        {required && <span className="text-bad"> *</span>}
      </label>
      <div id={`${id}-hint`} className="text-sm wrap-anywhere text-muted empty:hidden">
        {description && <Excerpt lines={3}>{description}</Excerpt>}
      </div>
      {completes && !isLong ? (
        <Combobox
          {...input}
          name={name}
          suggestions={completion?.values ?? []}
          onChange={change}
          onFocus={() => setFocused(true)}
          onBlur={() => setFocused(false)}
          onPaste={(event) => {
            const pasted = event.clipboardData.getData('text/plain');
            if (!pasted.includes('\n')) return;
            event.preventDefault();
            const { selectionStart, selectionEnd } = event.currentTarget;
            change(value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0));
            setLong(true);
          }}
        />
      ) : (
        <TextArea {...input} onChange={({ target }) => change(target.value)} />
      )}
      {problem && state.identity?.capabilities.completions !== undefined && (
        <output className="line-clamp-3 text-sm wrap-anywhere text-warn">No completion. {problem.message}</output>
      )}
    </div>
  );
}

/** Text boxes that the server completes. */
export function ArgumentFields(props: Props): ReactElement {
  return (
    <>
      {props.fields.map((field, index) => (
        <ArgumentField key={`${index} ${field.name}`} {...props} field={field} />
      ))}
    </>
  );
}
