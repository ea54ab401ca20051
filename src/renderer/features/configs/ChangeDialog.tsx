import { CircleCheck } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { AppliedChange } from '#shared/config/export.ts';
import type { PlannedChange } from '#shared/contract/configs.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { shortPath } from '#renderer/features/servers/store.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { DiffView } from './DiffView.tsx';
import { Remarks } from './Remarks.tsx';

interface Props {
  title: string;
  /** The name of the button that writes. */
  action: string;
  /** `plan` is asked again whenever this changes. */
  planKey: unknown[];
  plan: () => Promise<PlannedChange>;
  /** Controls that choose what is planned. */
  children?: ReactNode;
  onClose: () => void;
}

/** Shows a change to a client's file, writes it on request, and then offers to undo it. */
export default function ChangeDialog({ title, action, planKey, plan, children, onClose }: Props): ReactElement {
  const [round, setRound] = useState(0);
  const [applied, setApplied] = useState<AppliedChange>();
  const [failure, setFailure] = useState<Problem>();
  const [isBusy, setBusy] = useState(false);
  const { value: change, problem, loading } = useRequest([...planKey, round], plan);

  async function step(work: () => Promise<AppliedChange | undefined>): Promise<void> {
    setBusy(true);
    setFailure(undefined);
    const outcome = await work().catch((error: unknown) => (setFailure(problemOf(error)), applied));
    setApplied(outcome);
    // After an undo or a refusal, the file is read afresh.
    if (!outcome) setRound(round + 1);
    setBusy(false);
  }

  const footer = applied ? (
    <>
      <Button disabled={isBusy} onClick={() => step(() => api.configs.undo({ id: applied.id }).then(() => undefined))}>
        Undo
      </Button>
      <Button key="done" variant="primary" autoFocus onClick={onClose}>
        Done
      </Button>
    </>
  ) : (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        disabled={loading || isBusy || !change?.diff}
        onClick={() => change && step(() => api.configs.apply(change.planId))}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Dialog wide title={title} onClose={onClose} footer={footer}>
      {applied ? (
        <output className="flex gap-2 wrap-anywhere">
          <CircleCheck size={15} aria-hidden className="mt-0.5 shrink-0 text-ok" />
          <span>
            Written. Restart the client to load it.{' '}
            {applied.backup && <span className="text-muted">The backup is {shortPath(applied.backup)}</span>}
          </span>
        </output>
      ) : (
        children
      )}
      {failure && <ProblemView problem={failure} />}
      {problem && <ProblemView problem={problem} />}
      {!change && loading && <Loading>Reading the file…</Loading>}
      {change && (
        <>
          <p className="font-mono text-sm wrap-anywhere">{shortPath(change.file)}</p>
          {change.diff ? <DiffView diff={change.diff} /> : <EmptyState title="The file already says this" />}
          <Remarks {...change} />
        </>
      )}
    </Dialog>
  );
}
