import type { ReactElement, ReactNode } from 'react';
import { create } from 'zustand';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Boundary } from './Boundary.tsx';

const useDialogs = create<{ id: number; content: ReactNode }[]>(() => []);
let lastId = 0;

/** Shows a `Dialog` above any that are open. */
export function openDialog(render: (close: () => void) => ReactNode): void {
  const id = ++lastId;
  const close = (): void => useDialogs.setState((dialogs) => dialogs.filter((dialog) => dialog.id !== id), true);
  useDialogs.setState((dialogs) => [...dialogs, { id, content: render(close) }], true);
}

/** For what runs new code or destroys data. */
export function confirm(title: string, body: ReactNode, action: string): Promise<boolean> {
  return new Promise((resolve) =>
    openDialog((close) => {
      const answer = (agreed: boolean) => (): void => {
        close();
        resolve(agreed);
      };
      const footer = (
        <>
          <Button onClick={answer(false)}>Cancel</Button>
          <Button variant="primary" onClick={answer(true)}>
            {action}
          </Button>
        </>
      );
      return (
        <Dialog title={title} onClose={answer(false)} footer={footer}>
          {typeof body === 'string' ? <p className="wrap-anywhere">{body}</p> : body}
        </Dialog>
      );
    }),
  );
}

export function Dialogs(): ReactElement {
  return (
    <div className="fixed">
      {useDialogs().map(({ id, content }) => (
        <Boundary key={id}>{content}</Boundary>
      ))}
    </div>
  );
}
