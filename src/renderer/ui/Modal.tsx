import clsx from 'clsx';
import { Dialog as Radix } from 'radix-ui';
import { type ComponentProps, type ReactElement, useState } from 'react';

interface Props extends ComponentProps<typeof Radix.Content> {
  onClose: () => void;
  /** Runs once it is gone, and the focus is back where it was. */
  onClosed?: () => void;
}

/** A menu's item goes with its menu, so the menu's button stands in for it. */
function focusedControl(): HTMLElement | null {
  const menuButton = document.activeElement?.closest('[role=menu]')?.getAttribute('aria-labelledby');
  return menuButton ? document.getElementById(menuButton) : (document.activeElement as HTMLElement | null);
}

/** The box of a dialog or of the palette. Open for as long as it is rendered. */
export function Modal({ onClose, onClosed, className, ...content }: Props): ReactElement {
  const [opener] = useState(focusedControl);
  // Radix gives the focus back only to a trigger of its own, and these are opened from anywhere.
  function restoreFocus(): void {
    if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
    onClosed?.();
  }
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-30 bg-[#0007]" />
        <Radix.Content
          aria-describedby={undefined}
          onCloseAutoFocus={restoreFocus}
          className={clsx(
            'fixed top-[8vh] left-1/2 z-30 flex max-h-[84vh] max-w-[92vw] -translate-x-1/2 flex-col rounded-lg border border-edge bg-panel shadow-xl outline-none',
            className,
          )}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
