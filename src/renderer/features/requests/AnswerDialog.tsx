import type { ReactElement, ReactNode } from 'react';
import { plural } from '#shared/format.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { useRequests } from './store.ts';

/** Closing it answers nothing: the request waits in the status bar. */
export function AnswerDialog(props: { title: string; buttons: ReactNode; children: ReactNode }): ReactElement {
  const others = useRequests(({ waiting }) => waiting.length - 1);
  const footer = (
    <>
      <span className="flex-1 text-sm text-muted">{others > 0 && `Then ${plural(others, 'more request')}`}</span>
      {props.buttons}
    </>
  );
  return (
    <Dialog title={props.title} footer={footer} onClose={() => useRequests.setState({ isPutOff: true })}>
      {props.children}
    </Dialog>
  );
}
