import type { ComponentProps, ReactElement } from 'react';
import { Button } from '#renderer/ui/Button.tsx';
import type { Command } from './feature.ts';
import { useCommand } from './use-command.ts';

/** `key` is React's, so a command's key goes by another name here. */
type CommandProps = Omit<Command, 'key'> & { shortcut?: string };

/** `useCommand` for where a hook cannot stand: in a list, or under a condition. */
export function InPalette({ shortcut, ...command }: CommandProps): null {
  useCommand({ ...command, key: shortcut });
  return null;
}

/** A button whose action is in the palette too, for as long as it can be pressed. */
export function CommandButton({
  id,
  title,
  detail,
  shortcut,
  run,
  children = title,
  ...button
}: CommandProps & Omit<ComponentProps<typeof Button>, 'onClick'>): ReactElement {
  return (
    <Button {...button} onClick={() => run()}>
      {children}
      {!button.disabled && <InPalette {...{ id, title, detail, shortcut, run }} />}
    </Button>
  );
}
