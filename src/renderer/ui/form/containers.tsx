import { type MouseEvent, type ReactElement, useMemo } from 'react';
import { flushSync } from 'react-dom';
import { type FieldDraft, type MemberDraft, objectDraft } from '#shared/form/draft.ts';
import { takesMore } from '#shared/form/field.ts';
import { itemRows, sortMembers } from '#shared/form/state.ts';
import { Button } from '../Button.tsx';
import { GradualList } from '../GradualList.tsx';
import { SelectionControl, selectionOf } from './choices.tsx';
import { CONTROL_SELECTOR, type ControlProps, useStableCallback } from './control.ts';
import { FieldView } from './FieldView.tsx';

const FIELDS_PER_PAGE = 1000;
const ITEMS_PER_PAGE = 100;

/** The focus moves on to the new row, which stands right before the button. */
function AddButton({ noun, to, onAdd }: { noun: string; to: string; onAdd: () => void }): ReactElement {
  function add({ currentTarget }: MouseEvent<HTMLElement>): void {
    const before = currentTarget.previousElementSibling;
    flushSync(onAdd);
    const row = currentTarget.previousElementSibling;
    if (row !== before) row?.querySelector<HTMLElement>(CONTROL_SELECTOR)?.focus();
  }
  return (
    <Button variant="link" className="self-start" aria-label={`Add ${noun} to ${to}`} onClick={add}>
      + add {noun}
    </Button>
  );
}

export function ObjectControl({ name, field, variant, draft, onChange }: ControlProps): ReactElement | null {
  const object = useMemo(() => objectDraft(draft), [draft]);
  const slots = field.slots(variant);
  const { declared, others } = sortMembers(slots, object);
  const setMembers = (members: MemberDraft[]): void => onChange({ ...object, members });
  const replace = (old: MemberDraft | undefined, ...members: MemberDraft[]): void =>
    setMembers(
      old ? object.members.flatMap((each) => (each === old ? members : each)) : [...object.members, ...members],
    );

  const setDeclared = useStableCallback((at: number, next: FieldDraft | undefined) => {
    const key = slots[at]?.name ?? '';
    const old = object.members.find((member) => member.name === key && !member.added);
    replace(old, ...(next ? [{ name: key, draft: next }] : []));
  });
  const setOther = useStableCallback((at: number, next: FieldDraft | undefined) =>
    replace(others[at], { name: '', ...others[at], draft: next }),
  );
  const rename = useStableCallback((at: number, key: string) =>
    replace(others[at], { ...others[at], name: key, added: true }),
  );
  const remove = useStableCallback((at: number) => replace(others[at]));

  if (!draft && slots.length > 0) return null;
  return (
    <>
      <GradualList rows={slots} page={FIELDS_PER_PAGE}>
        {(slot, at) => (
          <FieldView
            key={slot.name}
            {...slot}
            implied={slot.implied && !object.exact}
            index={at}
            draft={declared.get(slot.name)}
            onChange={setDeclared}
          />
        )}
      </GradualList>
      <GradualList rows={others} page={ITEMS_PER_PAGE}>
        {(member, at) => (
          <FieldView
            key={at}
            name={member.name}
            field={field.rest(variant)}
            implied
            index={at}
            draft={member.draft}
            onChange={setOther}
            onRename={rename}
            onRemove={remove}
          />
        )}
      </GradualList>
      {takesMore(variant) && (
        <AddButton noun="entry" to={name} onAdd={() => replace(undefined, { name: '', added: true })} />
      )}
    </>
  );
}

export function ArrayControl(props: ControlProps): ReactElement | null {
  const { name, field, variant, draft, implied, onChange } = props;
  const rows = useMemo(() => (draft ? itemRows(field, variant, draft) : []), [field, variant, draft]);
  const items = rows.map((row) => row.draft ?? null);
  const fixed = variant.kind === 'tuple' ? field.slots(variant).length : 0;
  const setItems = (next: typeof items): void =>
    onChange(next.length > 0 || implied ? { kind: 'array', items: next } : undefined);
  const setItem = useStableCallback((at: number, next: FieldDraft | undefined) =>
    setItems(items.with(at, next ?? null)),
  );
  const remove = useStableCallback((at: number) => setItems(items.toSpliced(at, 1)));

  const selection = selectionOf(props);
  if (selection) return <SelectionControl {...props} selection={selection} />;
  if (!draft && fixed > 0) return null;
  return (
    <>
      <GradualList rows={rows} page={ITEMS_PER_PAGE}>
        {(row, at) => (
          <FieldView
            key={at}
            name={`${name}[${at}]`}
            field={row.field}
            implied={row.implied}
            index={at}
            draft={row.draft}
            onChange={setItem}
            onRemove={at < fixed ? undefined : remove}
          />
        )}
      </GradualList>
      {takesMore(variant) && <AddButton noun="item" to={name} onAdd={() => setItems([...items, null])} />}
    </>
  );
}
