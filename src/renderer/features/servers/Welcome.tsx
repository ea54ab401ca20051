import { Radar } from 'lucide-react';
import type { ReactElement } from 'react';
import { Slot } from '#renderer/app/Slot.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { trySample } from './actions.ts';

export function Welcome(): ReactElement {
  return (
    <div className="m-auto flex max-w-lg flex-col items-center gap-3 p-6 text-center text-balance">
      <Radar size={36} strokeWidth={1.5} aria-hidden className="text-accent" />
      <h2 className="text-lg font-semibold">Drop an MCP config file anywhere</h2>
      <p className="text-muted">
        Cursor's, Claude's, VS Code's or any other client's. You can also paste one, or add a server by its command line
        or URL. Nothing starts until you connect.
      </p>
      <div className="mt-1 flex flex-wrap justify-center gap-2">
        <Button variant="primary" onClick={trySample}>
          Try the sample server
        </Button>
        <Slot name="welcome" />
      </div>
    </div>
  );
}
