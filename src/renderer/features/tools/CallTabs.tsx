import clsx from 'clsx';
import { CopyPlus, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useRuns } from '#renderer/features/calls/store.ts';
import { IconButton } from '#renderer/ui/Button.tsx';
import { Spinner } from '#renderer/ui/states.tsx';
import { duplicateTab } from './inputs.ts';
import { activateTab, type CallTab, closeTab } from './tabs.ts';

/** Also as the tab or its strip changes size. */
function keepInView(tab: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => tab.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
  for (const element of [tab, tab.parentElement as HTMLElement]) observer.observe(element);
  return () => observer.disconnect();
}

function Tab({ serverId, tab, isActive }: { serverId: string; tab: CallTab; isActive: boolean }): ReactElement {
  const isRunning = useRuns((runs) => runs[tab.key]?.status === 'running');
  return (
    <div
      ref={isActive ? keepInView : undefined}
      className={clsx('flex shrink-0 items-center border-r pr-1', isActive ? 'bg-canvas' : 'text-muted')}
    >
      <button
        type="button"
        aria-label={`Tab: ${tab.tool}`}
        title={tab.tool}
        aria-current={isActive}
        onClick={() => activateTab(serverId, tab.key)}
        onAuxClick={({ button }) => button === 1 && closeTab(serverId, tab.key)}
        className={clsx('flex h-full max-w-52 items-center gap-1.5 pr-1 pl-3 font-mono text-sm', !tab.kept && 'italic')}
      >
        {isRunning && <Spinner />}
        <span className="truncate pr-0.5">{tab.tool}</span>
      </button>
      <IconButton icon={X} label={`Close tab: ${tab.tool}`} onClick={() => closeTab(serverId, tab.key)} />
    </div>
  );
}

export function CallTabs({
  serverId,
  tabs,
  active,
}: {
  serverId: string;
  tabs: CallTab[];
  active: CallTab;
}): ReactElement {
  return (
    <div role="group" aria-label="Open calls" className="flex h-8 shrink-0 items-center border-b bg-panel">
      <div
        className="flex h-full overflow-x-auto [scrollbar-width:none]"
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((tab) => (
          <Tab key={tab.key} serverId={serverId} tab={tab} isActive={tab === active} />
        ))}
      </div>
      <IconButton
        icon={CopyPlus}
        label="Duplicate this tab"
        className="mx-1"
        onClick={() => duplicateTab(serverId, active)}
      />
    </div>
  );
}
