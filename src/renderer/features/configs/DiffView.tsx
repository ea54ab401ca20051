import type { ReactElement } from 'react';

const STYLES: Record<string, string> = { '+': 'bg-ok/10 text-ok', '-': 'bg-bad/10 text-bad', '@': 'text-muted' };

/** A unified diff. */
export function DiffView({ diff }: { diff: string }): ReactElement {
  return (
    <pre
      role="group"
      aria-label="Changes"
      tabIndex={0}
      className="min-h-16 overflow-auto rounded-md border bg-field py-1.5 font-mono text-sm leading-[18px] wrap-anywhere whitespace-pre-wrap"
    >
      {diff.split('\n').map((line, index) => (
        <div key={index} className={`px-2 ${STYLES[line.charAt(0)] ?? ''}`}>
          {line}
        </div>
      ))}
    </pre>
  );
}
