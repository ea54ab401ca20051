import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RequestResult } from '#shared/collections/model.ts';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { SideBySide } from '#renderer/ui/SideBySide.tsx';
import { EmptyState, ProblemView } from '#renderer/ui/states.tsx';

const MAX_MESSAGE_LENGTH = 5000;

export function Verdict({ passed }: { passed: boolean }): ReactElement {
  const Icon = passed ? Check : X;
  return (
    <Icon
      size={14}
      role="img"
      aria-label={passed ? 'passed' : 'failed'}
      className={`shrink-0 ${passed ? 'text-ok' : 'text-bad'}`}
    />
  );
}

export function RequestOutcome({ result }: { result: RequestResult | undefined }): ReactElement {
  if (!result) return <EmptyState title="Not run yet" hint="Run the collection, or this request alone." />;
  return (
    <div
      role="group"
      aria-label="Result of the request"
      tabIndex={0}
      className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-4 py-3"
    >
      {result.problem && <ProblemView problem={result.problem} />}
      {result.assertions.map(({ label, passed, message, diff }, index) => (
        <div key={index} className={diff ? 'flex min-h-72 flex-1 flex-col gap-1' : 'flex flex-col gap-1'}>
          <p className="flex items-center gap-2 font-mono text-sm wrap-anywhere">
            <Verdict passed={passed} />
            {label}
          </p>
          {message && (
            <Excerpt lines={3} className="pl-5.5 wrap-anywhere text-bad">
              {message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…` : message}
            </Excerpt>
          )}
          {diff && (
            <SideBySide
              label={`Difference of ${label}`}
              before={diff.expected}
              after={diff.actual}
              beforeTitle="Expected"
              afterTitle="Actual"
            />
          )}
        </div>
      ))}
    </div>
  );
}
