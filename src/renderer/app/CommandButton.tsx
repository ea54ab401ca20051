import type { ComponentProps, ReactElement } from 'react';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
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
    <Button title={children === title ? undefined : title} {...button} onClick={() => run()}>
      {children}
      {!button.disabled && <InPalette {...{ id, title, detail, shortcut, run }} />}
    </Button>
  );
}

/** The same for a button with an icon. Its `label` is its title in the palette, unless it has a `title`. */
export function CommandIcon({
  id,
  label,
  title = label,
  detail,
  shortcut,
  run,
  ...button
}: Omit<CommandProps, 'title'> & Omit<ComponentProps<typeof IconButton>, 'onClick'>): ReactElement {
  return (
    <>
      <IconButton {...button} label={label} onClick={() => run()} />
      {!button.disabled && <InPalette {...{ id, title, detail, shortcut, run }} />}
    </>
  );
}
