import type { ReactElement } from 'react';
import { dismissToast, useToasts } from '#renderer/app/toasts.ts';
import { ProblemView } from '#renderer/ui/states.tsx';

export function Toasts(): ReactElement {
  return (
    <section
      aria-label="Notices"
      aria-live="polite"
      // Over a dialog they move up, away from its buttons.
      className="pointer-events-none fixed right-4 bottom-9 z-50 flex w-[460px] max-w-[92vw] flex-col items-end gap-2 [body:has([role=dialog])_&]:top-2"
    >
      {useToasts().map((toast) =>
        'text' in toast ? (
          <p key={toast.id} className="rounded-md border border-edge bg-panel px-3 py-2 wrap-anywhere shadow-lg">
            {toast.text}
          </p>
        ) : (
          <div key={toast.id} className="pointer-events-auto w-full rounded-md bg-panel shadow-lg">
            <ProblemView problem={toast.problem} onDismiss={() => dismissToast(toast.id)} />
          </div>
        ),
      )}
    </section>
  );
}
