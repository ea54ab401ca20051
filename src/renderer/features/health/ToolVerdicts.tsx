import { type ReactElement, useMemo, useState } from 'react';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { callLabel, gravestFirst, type ToolReport } from '#shared/doctor/report.ts';
import { plural } from '#shared/format.ts';
import { EmptyState } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { StatusIcon } from './StatusIcon.tsx';

/** Enter or a double click shows a tool's findings. */
export function ToolVerdicts({ tools, onOpen }: { tools: ToolReport[]; onOpen: (tool: string) => void }): ReactElement {
  const [index, setIndex] = useState(0);
  const sorted = useMemo(() => gravestFirst(tools), [tools]);
  const open = (): void => onOpen(sorted[index]?.name ?? '');
  if (tools.length === 0) return <EmptyState title="No tools" />;
  return (
    <div
      className="-mx-2 flex min-h-0 flex-1 flex-col"
      onDoubleClick={open}
      onKeyDown={({ key }) => key === 'Enter' && open()}
    >
      <VirtualList
        label="Verdicts"
        items={sorted}
        rowHeight={26}
        selectedIndex={index}
        onSelect={(_, at) => setIndex(at)}
        nameOf={({ name, verdict }) => `${name}: ${verdict}`}
      >
        {(tool) => (
          <div className="flex items-center gap-2 text-sm">
            <StatusIcon status={tool.verdict} />
            <span className="w-80 truncate font-mono">{showInvisible(tool.name)}</span>
            <span className="w-28 text-right text-muted">≈{plural(tool.tokens, 'token')}</span>
            <span className="w-24 text-right">{tool.findings > 0 && plural(tool.findings, 'finding')}</span>
            <span className="pl-4 text-muted">{callLabel(tool)}</span>
          </div>
        )}
      </VirtualList>
    </div>
  );
}
