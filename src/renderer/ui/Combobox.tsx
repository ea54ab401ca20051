import clsx from 'clsx';
import { type ComponentProps, type KeyboardEvent, type ReactElement, useId, useState } from 'react';
import { Input } from './Input.tsx';
import { scrollIntoView } from './scroll-into-view.ts';

interface Props extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'name'> {
  name: string;
  value: string;
  onChange: (value: string) => void;
  suggestions: string[];
}

/** A text box that takes any text, and lists suggestions while it has the focus. */
export function Combobox({
  name,
  value,
  onChange,
  suggestions,
  onFocus,
  onBlur,
  className,
  ...input
}: Props): ReactElement {
  const listId = useId();
  const [isWanted, setWanted] = useState(false);
  const [active, setActive] = useState<string>();
  const isOpen = isWanted && suggestions.some((suggestion) => suggestion !== value);
  const index = isOpen && active !== undefined ? suggestions.indexOf(active) : -1;

  function change(text: string, staysOpen: boolean): void {
    onChange(text);
    setWanted(staysOpen);
    setActive(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      setWanted(true);
      setActive(suggestions.at(event.key === 'ArrowDown' ? (index + 1) % suggestions.length : Math.max(index, 0) - 1));
    } else if (event.key === 'Enter' && index >= 0) change(active ?? '', false);
    else if (event.key === 'Escape' && isOpen) setWanted(false);
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative min-w-0">
      <Input
        {...input}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? listId : undefined}
        aria-activedescendant={index >= 0 ? `${listId}-${index}` : undefined}
        className={clsx('w-full', className)}
        value={value}
        onChange={({ target }) => change(target.value, true)}
        onKeyDown={onKeyDown}
        onFocus={(event) => {
          setWanted(true);
          onFocus?.(event);
        }}
        onBlur={(event) => {
          setWanted(false);
          onBlur?.(event);
        }}
      />
      {isOpen && (
        <div
          ref={scrollIntoView}
          id={listId}
          role="listbox"
          tabIndex={-1}
          aria-label={`Suggestions for ${name}`}
          // The box keeps the focus.
          onMouseDown={(event) => event.preventDefault()}
          className="absolute inset-x-0 top-full z-10 mt-1 max-h-40 overflow-y-auto rounded-md border border-edge bg-panel p-1 shadow-lg"
        >
          {suggestions.map((suggestion, at) => (
            <div
              key={suggestion}
              id={`${listId}-${at}`}
              ref={at === index ? scrollIntoView : undefined}
              role="option"
              aria-selected={at === index}
              onClick={() => change(suggestion, false)}
              className="cursor-default truncate rounded px-2 py-0.5 font-mono text-sm hover:bg-raised aria-selected:bg-selected"
            >
              {suggestion}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
