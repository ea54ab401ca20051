import { type ReactElement, useEffect } from 'react';
import { formatCount } from '#shared/format.ts';
import { chooseFiles } from '#renderer/app/files.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { PageSidebar } from '#renderer/ui/page.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState, Loading } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { CollectionView } from './CollectionView.tsx';
import { askForNewCollection } from './open.tsx';
import { loadCollections, showCollection, useCollections, useSelection } from './store.ts';

export default function CollectionsPage(): ReactElement {
  const { list } = useCollections();
  const path = useSelection((selection) => selection.path);
  const selected = list?.find((each) => each.path === path) ?? list?.[0];
  useEffect(() => void loadCollections(), []);
  const buttons = (
    <>
      <Button onClick={askForNewCollection}>New collection</Button>
      <Button onClick={chooseFiles}>Open a file</Button>
    </>
  );
  if (!list) return <Loading>Reading collections…</Loading>;
  if (!selected)
    return (
      <EmptyState
        title="No collections yet"
        hint="A collection is a file of saved requests and assertions, which runs here and in CI. Save a call, or drop a file. Opening one runs nothing."
      >
        {buttons}
      </EmptyState>
    );
  return (
    <Split name="collections" sizes={[250, undefined]}>
      <PageSidebar actions={buttons}>
        <VirtualList
          label="Collections"
          items={list}
          rowHeight={28}
          selectedIndex={list.indexOf(selected)}
          onSelect={(each) => showCollection(each.path)}
          nameOf={({ name }) => name}
        >
          {({ name, requests, problem }) => (
            <div className="flex items-center gap-2">
              <span title={name} className="flex-1 truncate">
                {name}
              </span>
              <span className={`text-sm ${problem ? 'text-bad' : 'text-muted'}`}>
                {problem ? 'unreadable' : formatCount(requests)}
              </span>
            </div>
          )}
        </VirtualList>
      </PageSidebar>
      <CollectionView key={selected.path} summary={selected} />
    </Split>
  );
}
