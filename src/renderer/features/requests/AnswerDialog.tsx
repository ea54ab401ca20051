import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { plural } from '#shared/format.ts';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { useRequests } from './store.ts';

interface Props {
  title: string;
  /** What the server says. */
  message?: string;
  buttons: ReactNode;
  /** For Ctrl or Cmd with Enter. */
  onSubmit?: () => unknown;
  children: ReactNode;
}

/** Closing it answers nothing: the request waits in the status bar. */
export function AnswerDialog(props: Props): ReactElement {
  const others = useRequests(({ waiting }) => waiting.length - 1);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    event.stopPropagation();
    void props.onSubmit?.();
  }
  const footer = (
    <>
      <span className="flex-1 text-sm text-muted">{others > 0 && `Then ${plural(others, 'more request')}`}</span>
      {props.buttons}
    </>
  );
  return (
    <Dialog title={props.title} footer={footer} onClose={() => useRequests.setState({ isPutOff: true })}>
      <div className="contents" onKeyDownCapture={onKeyDown}>
        {props.message && (
          // It takes the first focus, so that a stray key answers nothing.
          <div tabIndex={0} className="shrink-0 outline-offset-2">
            <Excerpt lines={4} className="whitespace-pre-wrap wrap-anywhere">
              {props.message}
            </Excerpt>
          </div>
        )}
        {props.children}
      </div>
    </Dialog>
  );
}
