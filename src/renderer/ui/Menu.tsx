import { DropdownMenu } from 'radix-ui';
import type { ReactElement } from 'react';

export interface MenuItem {
  title: string;
  run: () => unknown;
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactElement }): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        className="z-40 min-w-44 rounded-md border border-edge bg-panel p-1 shadow-lg"
      >
        {items.map(({ title, run }) => (
          <DropdownMenu.Item
            key={title}
            onSelect={() => void run()}
            className="cursor-default rounded px-2 py-1 outline-none data-highlighted:bg-selected"
          >
            {title}
          </DropdownMenu.Item>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
