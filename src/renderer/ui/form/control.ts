import { useCallback, useLayoutEffect, useRef } from 'react';
import type { FieldDraft } from '#shared/form/draft.ts';
import type { Field } from '#shared/form/field.ts';
import type { Variant } from '#shared/form/variant.ts';

/** What every control in the table of `FieldView.tsx` is given. */
export interface ControlProps {
  name: string;
  field: Field;
  variant: Variant;
  draft: FieldDraft | undefined;
  /** Whether it sends something when left alone. */
  implied: boolean;
  onChange: (draft: FieldDraft | undefined) => void;
  /** What to show while it holds nothing: `not sent`, `null`, `empty`. */
  hint: string;
  /** For the element that the field's label names. */
  input: { id: string; 'aria-describedby': string; 'aria-invalid': boolean };
}

/** Finds the elements that take a value. */
export const CONTROL_SELECTOR = 'input, textarea, select, [role=combobox]';

/** A callback that never changes, so that typing in one field renders no other. */
export function useStableCallback<Args extends unknown[]>(callback: (...args: Args) => void): (...args: Args) => void {
  const latest = useRef(callback);
  useLayoutEffect(() => {
    latest.current = callback;
  });
  return useCallback((...args) => latest.current(...args), []);
}
