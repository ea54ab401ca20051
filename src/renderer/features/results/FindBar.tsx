import { ChevronDown, ChevronUp } from 'lucide-react';
import { type ReactElement, type Ref, useState } from 'react';
import { formatCount } from '#shared/format.ts';
import { MAX_MATCHES } from '#shared/results/text-document.ts';
import { CommandIcon } from '#renderer/app/CommandButton.tsx';
import type { TextSearch } from '#renderer/ui/editor/PagedText.tsx';
import { Input } from '#renderer/ui/Input.tsx';

interface Finder {
  /** Set while there is something to look for. */
  search?: TextSearch;
  count?: number;
  look: (query: string, index: number) => void;
}

export function useFinder(): Finder {
  const [wanted, setWanted] = useState({ query: '', index: 0 });
  const [count, onCount] = useState<number>();
  function look(query: string, index: number): void {
    if (query !== wanted.query) onCount(undefined);
    setWanted({ query, index });
  }
  return { search: wanted.query ? { ...wanted, onCount } : undefined, count, look };
}

interface Props {
  label: string;
  finder: Finder;
  ref?: Ref<HTMLInputElement>;
}

export function FindBar({ label, finder: { search, count, look }, ref }: Props): ReactElement {
  const { query = '', index = 0 } = search ?? {};
  const total = count && `${formatCount(count)}${count === MAX_MATCHES ? '+' : ''}`;
  return (
    <div className="flex min-w-24 flex-1 items-center justify-end gap-1">
      <Input
        ref={ref}
        type="search"
        aria-label={label}
        placeholder="Find"
        className="h-6! w-16 max-w-48 flex-1 text-sm"
        value={query}
        onChange={(event) => look(event.target.value, 0)}
        onKeyDown={({ key, shiftKey }) => key === 'Enter' && look(query, index + (shiftKey ? -1 : 1))}
      />
      {search && (
        <>
          <output className="text-sm whitespace-nowrap text-muted tabular-nums">
            {count ? `${formatCount((((index % count) + count) % count) + 1)} of ${total}` : count === 0 && 'No match'}
          </output>
          <CommandIcon
            id={`${label}-previous`}
            detail={label}
            icon={ChevronUp}
            label="Previous match"
            disabled={!count}
            run={() => look(query, index - 1)}
          />
          <CommandIcon
            id={`${label}-next`}
            detail={label}
            icon={ChevronDown}
            label="Next match"
            disabled={!count}
            run={() => look(query, index + 1)}
          />
        </>
      )}
    </div>
  );
}
