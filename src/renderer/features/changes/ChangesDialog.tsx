import { type ReactElement, useState } from 'react';
import { summarizeChanges, type ChangedEntry } from '#shared/doctor/changes.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { SideBySide } from '#renderer/ui/SideBySide.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';

export interface Comparison {
  entries: ChangedEntry[];
  beforeTitle: string;
  afterTitle: string;
  onAccept?: () => Promise<void>;
}

const MOST_LISTED = 200;

export default function ChangesDialog({
  entries,
  beforeTitle,
  afterTitle,
  onAccept,
  onClose,
}: Comparison & { onClose: () => void }): ReactElement {
  const [index, setIndex] = useState(0);
  const entry = entries[index];
  const footer = onAccept && (
    <Button variant="primary" onClick={() => onAccept().then(onClose)}>
      Mark as seen
    </Button>
  );
  return (
    <Dialog
      wide={Boolean(entry)}
      title={summarizeChanges(entries.flatMap(({ changes }) => changes))}
      onClose={onClose}
      footer={footer}
    >
      {entry ? (
        <div className="flex h-[64vh] overflow-hidden rounded-md border bg-canvas">
          <div className="flex w-52 shrink-0 flex-col border-r py-2">
            <VirtualList
              label="Changed entries"
              items={entries}
              rowHeight={42}
              selectedIndex={index}
              onSelect={(_, at) => setIndex(at)}
              nameOf={({ subject }) => subject}
            >
              {({ subject, kind, changes, oldText, newText }) => (
                <>
                  <span className="truncate font-mono text-sm" title={subject}>
                    {showInvisible(subject)}
                  </span>
                  <span className="truncate text-sm text-muted">
                    {kind} {oldText === '' ? 'added' : newText === '' ? 'removed' : 'changed'}
                    {changes[0]?.breaking && <span className="text-bad"> · breaking</span>}
                  </span>
                </>
              )}
            </VirtualList>
          </div>
          <div key={index} className="flex min-w-0 flex-1 flex-col">
            <ul
              aria-label="Changes"
              tabIndex={0}
              className="flex max-h-2/5 shrink-0 flex-col gap-1 overflow-y-auto p-3"
            >
              {entry.changes.slice(0, MOST_LISTED).map(({ breaking, message }, at) => (
                <li key={at} className="flex items-baseline gap-2 wrap-anywhere">
                  <Badge tone={breaking ? 'bad' : 'muted'} className="w-16 text-center">
                    {breaking ? 'breaking' : 'changed'}
                  </Badge>
                  {showInvisible(message)}
                </li>
              ))}
              {entry.changes.length > MOST_LISTED && (
                <li className="text-muted">and {entry.changes.length - MOST_LISTED} more, which show below</li>
              )}
            </ul>
            <SideBySide
              label="Definitions"
              before={entry.oldText}
              after={entry.newText}
              beforeTitle={beforeTitle}
              afterTitle={afterTitle}
            />
          </div>
        </div>
      ) : (
        <EmptyState
          title="The catalogs are the same"
          hint={`${beforeTitle} and ${afterTitle} offer callers the same things, in the same words.`}
        />
      )}
    </Dialog>
  );
}
