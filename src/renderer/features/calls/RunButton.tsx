import type { ReactElement } from 'react';
import { useCommand } from '#renderer/app/use-command.ts';
import { shortcutLabel } from '#renderer/features/shell/keys.ts';
import { Button } from '#renderer/ui/Button.tsx';

export function RunButton({ onRun }: { onRun: () => unknown }): ReactElement {
  useCommand({ id: 'run', title: 'Run', key: 'Enter', run: onRun });
  return (
    <Button variant="primary" aria-label="Run" aria-keyshortcuts="Control+Enter Meta+Enter" onClick={onRun}>
      Run
      <kbd aria-hidden className="font-sans text-xs font-normal">
        {shortcutLabel('Enter')}
      </kbd>
    </Button>
  );
}
