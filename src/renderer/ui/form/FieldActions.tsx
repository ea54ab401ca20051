import type { ReactElement } from 'react';
import type { FieldDraft } from '#shared/form/draft.ts';
import { variantLabel } from '#shared/form/describe.ts';
import type { Field } from '#shared/form/field.ts';
import { blankOf, type FieldState, pickVariant, withVariant } from '#shared/form/state.ts';
import type { VariantKind } from '#shared/form/variant.ts';
import { Button } from '../Button.tsx';
import { Select } from '../Input.tsx';

const EMPTY_TEXT: Partial<Record<VariantKind, string>> = { string: '""', array: '[]', object: '{}' };
const MAX_LISTED_VARIANTS = 500;

interface Props {
  name: string;
  field: Field;
  given: FieldDraft | undefined;
  state: FieldState;
  onChange: (draft: FieldDraft | undefined) => void;
}

export function VariantPicker({ name, field, given, state, onChange }: Props): ReactElement | null {
  if (field.variants.length < 2) return null;
  const picked = field.variants.indexOf(state.variant);
  return (
    <Select
      aria-label={`Type of ${name}`}
      className="max-w-full self-start text-sm"
      value={picked}
      onChange={({ target }) =>
        onChange(pickVariant(field, given, state, field.variants[Number(target.value)] ?? state.variant))
      }
    >
      {picked === -1 && <option value={-1}>JSON</option>}
      {field.variants.slice(0, MAX_LISTED_VARIANTS).map((variant, at) => (
        <option key={at} value={at}>
          {variantLabel(field, variant)}
        </option>
      ))}
    </Select>
  );
}

/** The buttons that move a field between left out, empty and null. */
export function StateButtons(props: Props & { implied: boolean }): ReactElement {
  const { name, field, given, state, implied, onChange } = props;
  const { variant, draft, isNull } = state;
  const emptyText = implied ? undefined : EMPTY_TEXT[variant.kind];
  const isEmpty = draft?.kind === 'value' && draft.text === emptyText;
  const set = (next: FieldDraft | undefined): void => onChange(withVariant(field, given, variant, next));
  function toggleNull(): void {
    if (!isNull) onChange({ kind: 'value', text: 'null', previous: given });
    else onChange((draft?.kind === 'value' && draft.previous) || (implied ? blankOf(variant) : undefined));
  }
  const pressable = 'aria-pressed:bg-selected';
  return (
    <>
      {(!draft || isNull) &&
        (variant.kind === 'object' || variant.kind === 'tuple') &&
        field.slots(variant).length > 0 && (
          <Button variant="link" aria-label={`Add ${name}`} onClick={() => set(blankOf(variant))}>
            + add
          </Button>
        )}
      {emptyText && (
        <Button
          variant="link"
          className={pressable}
          aria-label={`Send ${name} empty`}
          aria-pressed={isEmpty}
          onClick={() => set(isEmpty ? draft.previous : { kind: 'value', text: emptyText, previous: draft })}
        >
          empty
        </Button>
      )}
      {field.nullable && (
        <Button
          variant="link"
          className={pressable}
          aria-label={`Set ${name} to null`}
          aria-pressed={isNull}
          onClick={toggleNull}
        >
          null
        </Button>
      )}
      {given && (!implied || !field.variants.includes(variant)) && (
        <Button variant="link" aria-label={`Clear ${name}`} onClick={() => onChange(undefined)}>
          clear
        </Button>
      )}
    </>
  );
}
