import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';

const VARIANTS = {
  plain: 'h-7 border border-edge px-2.5 enabled:hover:bg-raised',
  primary: 'h-7 bg-primary px-3 font-medium text-white enabled:hover:brightness-110',
  danger: 'h-7 border border-edge px-2.5 text-bad enabled:hover:bg-raised',
  /** Small and filled; `aria-pressed` makes it a toggle. */
  chip: 'h-6 bg-raised px-2 text-sm text-muted enabled:hover:text-ink aria-pressed:bg-selected aria-pressed:text-ink',
  link: 'h-6 px-1 text-sm text-accent enabled:hover:underline',
};

const BASE =
  'inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md whitespace-nowrap disabled:opacity-50';

export function Button({
  variant = 'plain',
  className,
  ...props
}: ComponentProps<'button'> & { variant?: keyof typeof VARIANTS }): ReactElement {
  return <button type="button" className={clsx(BASE, VARIANTS[variant], className)} {...props} />;
}

export function IconButton({
  icon: Icon,
  label,
  className,
  ...props
}: ComponentProps<'button'> & { icon: LucideIcon; label: string }): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(BASE, 'size-6 text-muted enabled:hover:bg-raised enabled:hover:text-ink', className)}
      {...props}
    >
      <Icon size={14} aria-hidden />
    </button>
  );
}
