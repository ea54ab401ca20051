import clsx from 'clsx';
import { Check, CircleAlert, Info, Minus, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';

const LOOKS = {
  error: { Icon: CircleAlert, tone: 'text-bad' },
  warning: { Icon: TriangleAlert, tone: 'text-warn' },
  info: { Icon: Info, tone: 'text-muted' },
  ok: { Icon: Check, tone: 'text-ok' },
  skipped: { Icon: Minus, tone: 'text-muted' },
};

export function StatusIcon({ status }: { status: keyof typeof LOOKS }): ReactElement {
  const { Icon, tone } = LOOKS[status];
  return <Icon role="img" aria-label={status} size={14} className={clsx('shrink-0', tone)} />;
}
