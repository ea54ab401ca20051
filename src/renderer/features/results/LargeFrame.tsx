import type { ReactElement } from 'react';
import type { BodyRef } from '#shared/contract/results.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { saveBody } from './body-actions.ts';
import { BodyView } from './BodyView.tsx';
import { FindBar, useFinder } from './FindBar.tsx';

/** A traffic frame that is too large to hand to the window whole. */
export function LargeFrame({ id, reveal, isExact }: { id: number; reveal: boolean; isExact: boolean }): ReactElement {
  const finder = useFinder();
  const body: BodyRef = { source: { frameId: id, reveal }, which: 'frame', pretty: !isExact };
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-1 px-3 pt-1">
      <div className="flex gap-1.5">
        <FindBar label="Find in frame" finder={finder} />
        <CommandButton
          id="save-frame"
          title="Download the frame"
          variant="chip"
          aria-label="Download frame"
          run={() => saveBody({ ...body, pretty: false })}
        >
          Download
        </CommandButton>
      </div>
      <BodyView label="Frame body" body={body} search={finder.search} />
    </div>
  );
}
