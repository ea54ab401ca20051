import { Check, Minus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type SignInStep, STEP_TITLES } from '#shared/sign-in.ts';
import { Exchange } from '#renderer/features/http/Exchange.tsx';
import { scrollIntoView } from '#renderer/ui/scroll-into-view.ts';
import { Spinner } from '#renderer/ui/states.tsx';

const MARKS: Record<SignInStep['state'], [label: string, icon: ReactElement]> = {
  running: ['running', <Spinner key="running" />],
  done: ['done', <Check key="done" size={14} aria-hidden className="text-ok" />],
  'passed-over': ['passed over', <Minus key="passed-over" size={14} aria-hidden className="text-muted" />],
  failed: ['failed', <X key="failed" size={14} aria-hidden className="text-bad" />],
};

/** `shownAbove` is the message of a failure that is on screen already. */
export function StepList({ steps, shownAbove }: { steps: SignInStep[]; shownAbove?: string }): ReactElement {
  return (
    <ol aria-label="Sign-in steps" className="flex flex-col gap-1.5">
      {steps.map(({ id, state, summary, exchanges, problem }, index) => (
        <li
          key={index}
          ref={problem && scrollIntoView}
          aria-label={`${STEP_TITLES[id]}: ${MARKS[state][0]}`}
          className="flex gap-2"
        >
          <span className="mt-0.5 shrink-0">{MARKS[state][1]}</span>
          <div className="min-w-0 flex-1">
            <p className="wrap-anywhere">
              <span className="font-medium">{STEP_TITLES[id]}</span>
              <span className={problem ? 'ml-2 text-bad' : 'ml-2 text-muted'}>{problem?.message ?? summary}</span>
            </p>
            {problem && !shownAbove?.endsWith(problem.message) && <p className="wrap-anywhere">{problem.fix}</p>}
            {exchanges.map((exchange, at) => (
              <Exchange key={at} {...exchange} />
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}
