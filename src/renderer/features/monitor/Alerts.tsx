import type { ReactElement } from 'react';
import { showInvisible } from '#shared/doctor/invisible.ts';
import type { Alert } from '#shared/doctor/monitor.ts';
import { formatCount } from '#shared/format.ts';
import { Badge, type Tone } from '#renderer/ui/Badge.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { whenOf } from '#renderer/ui/when.ts';

const EVENT_TONES: Record<Alert['event'], Tone> = {
  down: 'bad',
  recovered: 'ok',
  'score-dropped': 'warn',
  'catalog-changed': 'accent',
};
const MOST_ALERTS = 100;

function AlertRow({ alert: { time, event, text, changes } }: { alert: Alert }): ReactElement {
  return (
    <li className="col-span-3 grid grid-cols-subgrid items-start border-t py-1 leading-[18px]">
      <time dateTime={time} className="text-sm text-muted tabular-nums">
        {whenOf(time)}
      </time>
      <Badge tone={EVENT_TONES[event]} className="text-center">
        {event.replace('-', ' ')}
      </Badge>
      <Excerpt lines={5} className="wrap-anywhere">
        {showInvisible(text)}
        {changes?.map(({ subject, message, breaking, after }, index) => (
          <p key={index} className="text-sm text-muted">
            <span className="font-mono">{showInvisible(subject)}</span>:{' '}
            {breaking && <span className="text-bad">Breaking. </span>}
            {showInvisible(after ? `${message} “${after}”` : message)}
          </p>
        ))}
      </Excerpt>
    </li>
  );
}

/** `alerts` come oldest first, and the newest are shown. */
export function Alerts({ alerts }: { alerts: Alert[] }): ReactElement {
  const shown = alerts.slice(-MOST_ALERTS).reverse();
  return (
    <>
      <h3 className="text-sm font-medium">
        Alerts{' '}
        <span className="font-normal text-muted">
          {alerts.length === 0 && 'none in this time'}
          {alerts.length > shown.length && `the last ${shown.length} of ${formatCount(alerts.length)}`}
        </span>
      </h3>
      <ul aria-label="Alerts" className="grid grid-cols-[auto_auto_1fr] gap-x-3">
        {shown.map((alert) => (
          <AlertRow key={alert.time + alert.event} alert={alert} />
        ))}
      </ul>
    </>
  );
}
