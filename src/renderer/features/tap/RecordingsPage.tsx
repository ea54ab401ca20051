import { type ReactElement, useEffect, useState } from 'react';
import type { OpeningProgress, Recording } from '#shared/contract/tap.ts';
import { plural } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { confirm } from '#renderer/app/dialogs.tsx';
import { chooseFiles } from '#renderer/app/files.ts';
import { showCollection } from '#renderer/features/collections/store.ts';
import { useTraffic } from '#renderer/features/traffic/store.ts';
import { TrafficPanel } from '#renderer/features/traffic/TrafficPanel.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { PageHeader, PageSidebar } from '#renderer/ui/page.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading, Spinner } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { whenOf } from '#renderer/ui/when.ts';
import { showRecording, useRecordings } from './store.ts';

const titleOf = ({ kind, from, server }: Recording): string =>
  kind === 'tap' ? `${from} → ${server}` : `${server} in ${from}`;

function Opening({ name, bytes, totalBytes, frames }: OpeningProgress): ReactElement {
  return (
    <div className="flex h-10 shrink-0 items-center gap-3 border-b px-4">
      <span className="max-w-1/3 truncate">Opening {name}</span>
      <progress aria-label="Opening the capture" className="h-2 flex-1 accent-primary" value={bytes} max={totalBytes} />
      <span className="w-32 text-right text-muted tabular-nums">{plural(frames, 'frame')}</span>
      <CommandButton id="stop-opening" title="Stop opening the capture" shortcut="." run={() => api.tap.stopOpening()}>
        Stop
      </CommandButton>
    </div>
  );
}

function RecordingView({ recording }: { recording: Recording }): ReactElement {
  const { id, kind } = recording;
  const [isMaking, setMaking] = useState(false);
  // Traffic is one view for the whole window, so this page borrows it and gives it back as it was.
  useEffect(() => {
    const { scope, query, openFrameId } = useTraffic.getState();
    useTraffic.setState({ scope: id, query: '', openFrameId: null });
    return () => useTraffic.setState({ scope, query, openFrameId });
  }, [id]);

  async function makeCollection(): Promise<void> {
    if (isMaking) return;
    setMaking(true);
    showCollection(await api.tap.toCollection(id).finally(() => setMaking(false)));
  }
  async function remove(): Promise<void> {
    // A capture's file stays, so closing it loses nothing.
    if (
      kind === 'capture' ||
      (await confirm('Delete this recording?', 'Its frames are deleted. The tap goes on recording.', 'Delete'))
    )
      await api.tap.remove(id);
  }
  const removal = kind === 'tap' ? 'Delete' : 'Close';
  return (
    <>
      <PageHeader title={titleOf(recording)} detail={<Badge>{kind}</Badge>} className="border-b">
        {isMaking && <Spinner />}
        <CommandButton id="remove-recording" title={`${removal} this recording`} run={remove}>
          {removal}
        </CommandButton>
        <CommandButton
          id="make-collection"
          title="Make a collection"
          detail={titleOf(recording)}
          variant="primary"
          run={makeCollection}
        />
      </PageHeader>
      <TrafficPanel fillsPage />
    </>
  );
}

const HINT =
  'To see what a real client sends, choose Watch this client on one of its servers. Traffic appears here once the client restarts that server. You can also drop a capture.';

export default function RecordingsPage(): ReactElement {
  const { list, selectedId, opening } = useRecordings();
  const selected = list?.find(({ id }) => id === selectedId) ?? list?.[0];
  // The list is ordered by activity, and the view must not jump with it.
  useEffect(() => useRecordings.setState({ selectedId: selected?.id }), [selected?.id]);
  const open = <Button onClick={chooseFiles}>Open a capture</Button>;
  return (
    <>
      {opening && <Opening {...opening} />}
      {!list && <Loading>Reading recordings…</Loading>}
      {list && !selected && !opening && (
        <EmptyState title="No recordings yet" hint={HINT}>
          {open}
        </EmptyState>
      )}
      {list && selected && (
        <Split name="recordings" sizes={[250, undefined]}>
          <PageSidebar actions={open}>
            <VirtualList
              label="Recordings"
              items={list}
              rowHeight={44}
              selectedIndex={list.indexOf(selected)}
              onSelect={({ id }) => showRecording(id)}
              nameOf={titleOf}
            >
              {(recording) => (
                <>
                  <span className="truncate">{titleOf(recording)}</span>
                  <span className="truncate text-sm text-muted">
                    {plural(recording.frames, 'frame')} · {whenOf(recording.lastTime)}
                  </span>
                </>
              )}
            </VirtualList>
          </PageSidebar>
          <RecordingView recording={selected} />
        </Split>
      )}
    </>
  );
}
