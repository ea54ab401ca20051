import { Popover } from 'radix-ui';
import { type ReactElement, useMemo, useState } from 'react';
import { itemDrafts, valueDraft } from '#shared/form/draft.ts';
import { choiceIn } from '#shared/form/state.ts';
import type { Choice } from '#shared/form/variant.ts';
import { formatCount } from '#shared/format.ts';
import { Checkbox, Input, Select } from '../Input.tsx';
import { indexAfterKey, VirtualList } from '../VirtualList.tsx';
import type { ControlProps } from './control.ts';

/** A longer list gets a filter, and renders only the rows in view. */
const MAX_PLAIN_CHOICES = 100;
const MAX_CHECKBOXES = 30;

function ChoiceFilter({ choices, onPick }: { choices: Choice[]; onPick: (choice: Choice) => void }): ReactElement {
  const [query, setQuery] = useState('');
  const [index, setIndex] = useState(0);
  const matches = useMemo(() => {
    const wanted = query.toLowerCase();
    return choices.filter(({ label }) => label.toLowerCase().includes(wanted));
  }, [choices, query]);
  return (
    <>
      <Input
        aria-label="Filter choices"
        placeholder={`Filter ${formatCount(choices.length)} choices`}
        className="m-2 shrink-0"
        value={query}
        onChange={(event) => {
          setQuery(event.target.value);
          setIndex(0);
        }}
        onKeyDown={(event) => {
          if (event.key.startsWith('Arrow')) setIndex(indexAfterKey(event.key, index, matches.length) ?? index);
          if (event.key !== 'Enter' || !matches[index]) return;
          event.preventDefault();
          onPick(matches[index]);
        }}
      />
      {matches.length === 0 ? (
        <p className="px-4 text-muted">No choice matches.</p>
      ) : (
        <VirtualList
          label="Choices"
          items={matches}
          rowHeight={26}
          selectedIndex={index}
          onSelect={onPick}
          nameOf={({ label }) => label}
        >
          {({ label }) => <span className="truncate">{label}</span>}
        </VirtualList>
      )}
    </>
  );
}

function LongChoiceControl({ name, variant, draft, onChange, hint, input }: ControlProps): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const picked = choiceIn(variant, draft);
  function pick({ text }: Choice): void {
    onChange(valueDraft(text));
    setOpen(false);
  }
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger
        {...input}
        role="combobox"
        className="with-chevron flex h-7 w-full items-center rounded-md border border-edge bg-field pr-6 pl-2"
      >
        <span className={picked ? 'truncate' : 'truncate text-muted'}>{picked?.label ?? hint}</span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={`Choices for ${name}`}
          sideOffset={4}
          className="z-40 flex h-72 w-(--radix-popover-trigger-width) flex-col rounded-md border border-edge bg-panel shadow-lg"
        >
          <ChoiceFilter choices={variant.choices} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function ChoiceControl(props: ControlProps): ReactElement {
  const { variant, draft, implied, onChange, hint, input } = props;
  if (variant.choices.length > MAX_PLAIN_CHOICES) return <LongChoiceControl {...props} />;
  const picked = choiceIn(variant, draft);
  return (
    <Select
      {...input}
      className={picked ? 'w-full' : 'w-full text-muted'}
      value={picked?.text ?? ''}
      onChange={({ target }) => onChange(target.value ? valueDraft(target.value) : undefined)}
    >
      {!(implied && picked) && <option value="">{picked ? 'not sent' : hint}</option>}
      {variant.choices.map(({ text, label }, at) => (
        <option key={at} value={text} className="text-ink">
          {label}
        </option>
      ))}
    </Select>
  );
}

/** The ticked choices, in order, where a list is a plain selection from a few choices. */
export function selectionOf({ field, variant, draft }: ControlProps): Choice[] | undefined {
  const item = field.rest(variant);
  const [only, other] = item.variants;
  if (variant.kind !== 'array' || other || item.nullable || only?.kind !== 'choice') return undefined;
  if (only.choices.length > MAX_CHECKBOXES) return undefined;
  const items = itemDrafts(draft);
  const selection = [...new Set(items.flatMap((each) => choiceIn(only, each) ?? []))];
  return selection.length === items.length ? selection : undefined;
}

export function SelectionControl(props: ControlProps & { selection: Choice[] }): ReactElement {
  const { field, variant, implied, onChange, hint, selection } = props;
  function toggle(choice: Choice): void {
    const next = selection.includes(choice) ? selection.filter((each) => each !== choice) : [...selection, choice];
    onChange(
      next.length > 0 || implied ? { kind: 'array', items: next.map(({ text }) => valueDraft(text)) } : undefined,
    );
  }
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-1">
      {field.rest(variant).variants[0]?.choices.map((choice, at) => (
        <Checkbox key={at} label={choice.label} checked={selection.includes(choice)} onChange={() => toggle(choice)} />
      ))}
      {selection.length === 0 && <span className="text-muted">{hint}</span>}
    </div>
  );
}
