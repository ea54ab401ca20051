import type { ReactElement } from 'react';
import { Button } from '#renderer/ui/Button.tsx';
import type { Command } from './feature.ts';
import { useCommand } from './use-command.ts';

/** A small button whose action is in the palette too, for as long as the button is on screen. */
export function CommandChip({
  label,
  pressed,
  ...command
}: Command & { label: string; pressed?: boolean }): ReactElement {
  useCommand(command);
  return (
    <Button variant="chip" aria-pressed={pressed} title={command.title} onClick={command.run}>
      {label}
    </Button>
  );
}
