import { type ReactElement, useMemo, useState } from 'react';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { callLabel, gravestFirst, type ToolReport } from '#shared/doctor/report.ts';
import { plural } from '#shared/format.ts';
import { InPalette } from '#renderer/app/CommandButton.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';
import { VirtualList } from '#renderer/ui/VirtualList.tsx';
import { StatusIcon } from './StatusIcon.tsx';

/** Enter, a double click or a click on their count shows a tool's findings. */
export function ToolVerdicts({ tools, onOpen }: { tools: ToolReport[]; onOpen: (tool: string) => void }): ReactElement {
  const [index, setIndex] = useState(0);
  const sorted = useMemo(() => gravestFirst(tools), [tools]);
  const selected = sorted[Math.min(index, sorted.length - 1)];
  if (!selected) return <EmptyState title="No tools" hint="The server lists none, or could not be reached." />;
  const open = (): unknown => selected.findings > 0 && onOpen(selected.name);
  return (
    <div
      className="-mx-2 flex min-h-0 flex-1 flex-col"
      onDoubleClick={open}
      onKeyDown={({ key }) => key === 'Enter' && open()}
    >
      {selected.findings > 0 && (
        <InPalette id="tool-findings" title="Show this tool's findings" detail={selected.name} run={open} />
      )}
      <VirtualList
        label="Verdicts"
        items={sorted}
        rowHeight={26}
        selectedIndex={sorted.indexOf(selected)}
        onSelect={(_, at) => setIndex(at)}
        nameOf={({ name, verdict }) => `${name}: ${verdict}`}
      >
        {(tool) => (
          <div className="flex items-center gap-2 text-sm">
            <StatusIcon status={tool.verdict} />
            <span title={tool.name} className="w-2/5 truncate font-mono">
              {showInvisible(tool.name)}
            </span>
            <span className="w-28 text-right text-muted">≈{plural(tool.tokens, 'token')}</span>
            <span className="w-24 text-right">
              {tool.findings > 0 && (
                <span className="cursor-pointer text-accent hover:underline" onClick={() => onOpen(tool.name)}>
                  {plural(tool.findings, 'finding')}
                </span>
              )}
            </span>
            <span className="flex-1 truncate pl-4 text-muted">{callLabel(tool)}</span>
          </div>
        )}
      </VirtualList>
    </div>
  );
}
