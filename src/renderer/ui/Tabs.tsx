import clsx from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { InPalette } from '#renderer/app/CommandButton.tsx';

export interface TabItem<Id extends string> {
  id: Id;
  label: ReactNode;
  /** Its title in the palette. */
  command?: string;
}

interface Props<Id extends string> {
  label: string;
  tabs: TabItem<Id>[];
  value: Id;
  onChange: (id: Id) => void;
  /** `line` heads a view; `chip` switches a pane's mode. */
  variant?: keyof typeof STYLES;
  /** Stands at the right end of the tab row. */
  aside?: ReactNode;
  className?: string;
  /** The selected tab's content. It fills the rest as a flex column. */
  children: ReactNode;
}

const STYLES = {
  line: {
    row: 'border-b px-4',
    list: 'gap-5 overflow-x-auto',
    tab: 'h-9 border-b-2 border-transparent data-[state=active]:border-accent',
  },
  chip: {
    row: 'pb-2',
    list: 'flex-wrap gap-1.5',
    tab: 'h-6 rounded-md bg-raised px-2 text-sm data-[state=active]:bg-selected',
  },
};

export function Tabs<Id extends string>(props: Props<Id>): ReactElement {
  const { label, tabs, value, onChange, variant = 'chip', aside, className, children } = props;
  const style = STYLES[variant];
  return (
    <Radix.Root
      value={value}
      onValueChange={(id) => onChange(id as Id)}
      className={clsx('flex min-h-0 min-w-0 flex-1 flex-col', className)}
    >
      <div className={clsx('flex shrink-0 flex-wrap items-center justify-between gap-x-3 gap-y-1', style.row)}>
        <Radix.List aria-label={label} className={clsx('flex', style.list)}>
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.id}
              value={tab.id}
              className={clsx('whitespace-nowrap text-muted hover:text-ink data-[state=active]:text-ink', style.tab)}
            >
              {tab.label}
              {tab.command && <InPalette id={`${label}-${tab.id}`} title={tab.command} run={() => onChange(tab.id)} />}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {aside}
      </div>
      <Radix.Content value={value} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
