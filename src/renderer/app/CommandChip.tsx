import type { ReactElement } from 'react';
import { CommandButton } from './CommandButton.tsx';
import type { Command } from './feature.ts';

/** A small button whose action is in the palette too, for as long as the button is on screen. */
export function CommandChip({
  label,
  pressed,
  ...command
}: Omit<Command, 'key'> & { label: string; pressed?: boolean }): ReactElement {
  return (
    <CommandButton {...command} variant="chip" aria-pressed={pressed}>
      {label}
    </CommandButton>
  );
}
