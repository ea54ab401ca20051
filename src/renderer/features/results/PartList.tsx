import clsx from 'clsx';
import { Copy, Download } from 'lucide-react';
import { type ReactElement, useId, useState } from 'react';
import type { Outline, PartSummary, ResultSource } from '#shared/contract/results.ts';
import { formatBytes, formatCount } from '#shared/format.ts';
import { isEncoded } from '#shared/results/parts.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton, CommandIcon } from '#renderer/app/CommandButton.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { copyBody, saveBody } from './body-actions.ts';
import { VIEWERS } from './viewers.tsx';

function PartView({ source, part }: { source: ResultSource; part: PartSummary }): ReactElement {
  const viewers = VIEWERS.filter(({ shows }) => shows(part));
  const [viewer, setViewer] = useState(viewers[0]);
  const id = useId();
  const name = `block ${part.index + 1}`;
  const body = { source, which: part.index, pretty: false };
  const about = [part.mimeType ?? part.kind, ...(part.kind === 'link' ? [] : [formatBytes(part.bytes), part.uri])];
  const caption = about.filter(Boolean).join(' · ');
  return (
    <div className={clsx('flex flex-col gap-1', part.preview.isWhole ? 'shrink-0' : 'min-h-48 flex-1')}>
      <div className="flex shrink-0 items-center gap-1 border-b">
        {part.role && <Badge tone="accent">{part.role}</Badge>}
        <p className="flex-1 truncate text-sm text-muted" title={caption}>
          {caption}
        </p>
        {viewers.length > 1 &&
          viewers.map((each) => (
            <CommandButton
              key={each.title}
              id={`${id}${each.title}`}
              title={`Show ${name} as ${each.title}`}
              variant="link"
              className="text-muted aria-pressed:font-medium aria-pressed:text-ink"
              aria-label={`Show ${name} as ${each.title}`}
              aria-pressed={each === viewer}
              run={() => setViewer(each)}
            >
              {each.title}
            </CommandButton>
          ))}
        {!isEncoded(part) && (
          <CommandIcon id={`${id}copy`} icon={Copy} label={`Copy ${name}`} run={() => copyBody(body)} />
        )}
        <CommandIcon id={`${id}save`} icon={Download} label={`Download ${name}`} run={() => saveBody(body)} />
      </div>
      {viewer && <viewer.View source={source} part={part} />}
    </div>
  );
}

/** The parts of a result, a page at a time. They are laid out for a flex column. */
export function PartList({ source, outline }: { source: ResultSource; outline: Outline }): ReactElement {
  const [more, setMore] = useState<PartSummary[]>([]);
  const parts = [...outline.parts, ...more];
  async function showMore(): Promise<void> {
    setMore([...more, ...(await api.results.outline({ source, from: parts.length })).parts]);
  }
  return (
    <>
      {parts.map((part) => (
        <PartView key={part.index} source={source} part={part} />
      ))}
      {parts.length < outline.partCount && (
        <CommandButton id="more-blocks" title="Show more blocks" className="self-start" run={showMore}>
          Show more ({formatCount(outline.partCount - parts.length)} left)
        </CommandButton>
      )}
    </>
  );
}
