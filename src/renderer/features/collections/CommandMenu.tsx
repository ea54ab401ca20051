import type { ReactElement } from 'react';
import type { Command } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Menu } from '#renderer/ui/Menu.tsx';

function InPalette(command: Command): null {
  useCommand(command);
  return null;
}

/** A menu whose items are in the palette too. `children` is the button that opens it. */
export function CommandMenu({
  commands,
  children,
}: {
  commands: Omit<Command, 'key'>[];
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
