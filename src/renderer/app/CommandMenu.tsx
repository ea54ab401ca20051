import type { ReactElement } from 'react';
import { Menu, type MenuItem } from '#renderer/ui/Menu.tsx';
import { InPalette } from './CommandButton.tsx';
import type { Command } from './feature.ts';

/** A menu whose items are in the palette too. `children` is the button that opens it. */
export function CommandMenu({
  commands,
  children,
}: {
  commands: (Omit<Command, 'key'> & MenuItem)[];
  children: ReactElement;
}): ReactElement {
  return (
    <>
      <Menu items={commands}>{children}</Menu>
      {commands.map((command) => (
        <InPalette key={command.id} {...command} />
      ))}
    </>
  );
}
