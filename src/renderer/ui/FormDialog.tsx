import { type FormEvent, type ReactElement, type ReactNode, useId, useState } from 'react';
import { type Problem, problemOf } from '#shared/problem.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { ProblemView } from './states.tsx';

interface Props {
  title: string;
  action: string;
  wide?: boolean;
  disabled?: boolean;
  /** Stands at the left of the footer. */
  aside?: ReactNode;
  /** The dialog closes when it resolves. If it fails, the dialog stays, with what was typed and the reason. */
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function FormDialog({ title, action, wide, disabled, aside, onSubmit, onClose, children }: Props): ReactElement {
  const form = useId();
  const [state, setState] = useState<{ isBusy?: boolean; problem?: Problem }>({});
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (state.isBusy) return;
    setState({ isBusy: true });
    onSubmit().then(onClose, (error: unknown) => setState({ problem: problemOf(error) }));
  }
  const footer = (
    <>
      {aside && <div className="mr-auto">{aside}</div>}
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={disabled}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} wide={wide} onClose={onClose} footer={footer}>
      {/* Only the form scrolls, so that a refusal is in view wherever the user is. */}
      <form id={form} onSubmit={submit} className="-m-4 flex min-h-0 flex-col gap-3 overflow-y-auto p-4">
        {children}
      </form>
      {state.problem && <ProblemView problem={state.problem} className="mt-4" />}
    </Dialog>
  );
}
