import { Info, KeyRound, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { ExportRemarks } from '#shared/config/export.ts';
import type { Problem } from '#shared/problem.ts';

function Line({ icon, children }: { icon: ReactElement; children: ReactNode }): ReactElement {
  return (
    <li className="flex gap-1.5 text-sm wrap-anywhere">
      <span aria-hidden className="mt-0.5 shrink-0">
        {icon}
      </span>
      <span>{children}</span>
    </li>
  );
}

export function ConfigWarnings({ checks }: { checks: Problem[] }): ReactElement | null {
  if (checks.length === 0) return null;
  return (
    <ul aria-label="Config checks" className="flex shrink-0 flex-col gap-1">
      {checks.map(({ message, fix }) => (
        <Line key={message} icon={<TriangleAlert size={13} className="text-warn" />}>
          {message} <span className="text-muted">{fix}</span>
        </Line>
      ))}
    </ul>
  );
}

export function Remarks({ notes, secrets }: ExportRemarks): ReactElement | null {
  if (notes.length + secrets.length === 0) return null;
  return (
    <ul aria-label="Notes" tabIndex={0} className="flex max-h-24 shrink-0 flex-col gap-1 overflow-y-auto">
      {secrets.length > 0 && (
        <Line icon={<KeyRound size={13} className="text-warn" />}>This holds secrets: {secrets.join(', ')}.</Line>
      )}
      {notes.map((note, index) => (
        <Line key={index} icon={<Info size={13} className="text-accent" />}>
          {note}
        </Line>
      ))}
    </ul>
  );
}
