import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { IconButton } from './Button.tsx';
import { Modal } from './Modal.tsx';

interface Props {
  title: string;
  onClose: () => void;
  /** Buttons, the main one last. */
  footer?: ReactNode;
  wide?: boolean;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, footer, wide, children }: Props): ReactElement {
  return (
    <Modal
      onClose={onClose}
      // A stray click must not throw away what was typed.
      onInteractOutside={(event) => event.preventDefault()}
      className={wide ? 'w-[max(920px,64vw)]' : 'w-[560px]'}
    >
      <Radix.Title className="line-clamp-3 shrink-0 px-4 pt-3.5 pr-12 text-lg font-semibold wrap-anywhere">
        {title}
      </Radix.Title>
      <div className="flex min-h-0 flex-col gap-3 overflow-auto p-4">{children}</div>
      {footer && <div className="flex items-center justify-end gap-2 border-t px-4 py-3">{footer}</div>}
      <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-3.5 right-3" />
    </Modal>
  );
}
