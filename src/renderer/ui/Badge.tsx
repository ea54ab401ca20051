import clsx from 'clsx';
import type { ComponentProps, ReactElement } from 'react';

export const TONE_TEXT = {
  muted: 'text-muted',
  accent: 'text-accent',
  ok: 'text-ok',
  warn: 'text-warn',
  bad: 'text-bad',
};
export type Tone = keyof typeof TONE_TEXT;

export function Badge({ tone = 'muted', className, ...props }: ComponentProps<'span'> & { tone?: Tone }): ReactElement {
  const classes = 'shrink-0 rounded bg-raised px-1.5 font-sans text-xs leading-[18px] font-normal whitespace-nowrap';
  return <span className={clsx(classes, TONE_TEXT[tone], className)} {...props} />;
}
