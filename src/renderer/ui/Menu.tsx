import { Check } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { Fragment, type ReactElement } from 'react';

export interface MenuItem {
  title: string;
  run: () => unknown;
  /** For an item that is on or off. */
  checked?: boolean;
  /** Has a rule above it. */
  startsGroup?: boolean;
}

function Item({ title, run, checked }: MenuItem): ReactElement {
  const props = {
    onSelect: () => void run(),
    className: 'flex cursor-default items-center gap-3 rounded px-2 py-1 outline-none data-highlighted:bg-selected',
  };
  const label = <span className="flex-1 truncate">{title}</span>;
  if (checked === undefined) return <DropdownMenu.Item {...props}>{label}</DropdownMenu.Item>;
  return (
    <DropdownMenu.CheckboxItem {...props} checked={checked}>
      {label}
      {checked && <Check size={14} aria-hidden className="shrink-0 text-accent" />}
    </DropdownMenu.CheckboxItem>
  );
}

/** `children` is the button that opens it. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactElement }): ReactElement {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content
        align="end"
        sideOffset={4}
        collisionPadding={8}
        // A long one scrolls, and what scrolls must take the focus.
        tabIndex={0}
        className="z-40 max-h-(--radix-dropdown-menu-content-available-height) max-w-md min-w-44 overflow-y-auto rounded-md border border-edge bg-panel p-1 shadow-lg"
      >
        {items.map(({ title, run, checked, startsGroup }, index) => (
          <Fragment key={index}>
            {startsGroup && index > 0 && <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />}
            <Item title={title} run={run} checked={checked} />
          </Fragment>
        ))}
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}
