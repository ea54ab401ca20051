import type { ReactElement } from 'react';

const CHANGED: Record<string, string> = { '+': 'bg-ok/10 text-ok', '-': 'bg-bad/10 text-bad' };
const CONTEXT = 'truncate whitespace-pre! text-muted';

/** A unified diff. Changed lines wrap, clear of the signs; the lines around them are cut short. */
export function DiffView({ diff }: { diff: string }): ReactElement {
  return (
    <pre
      role="group"
      aria-label="Changes"
      tabIndex={0}
      className="min-h-16 overflow-auto rounded-md border bg-field py-1.5 font-mono text-sm leading-[18px] break-all whitespace-pre-wrap"
    >
      {diff.split('\n').map((line, index) => (
        <div key={index} className={`pr-2 pl-8 -indent-6 ${CHANGED[line.charAt(0)] ?? CONTEXT}`}>
          {line}
        </div>
      ))}
    </pre>
  );
}
