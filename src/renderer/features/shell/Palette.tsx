import clsx from 'clsx';
import { Command as Cmdk } from 'cmdk';
import { Dialog } from 'radix-ui';
import { type ReactElement, useRef, useState } from 'react';
import { allCommands, type Command, commandsMatching, features } from '#renderer/app/feature.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Modal } from '#renderer/ui/Modal.tsx';
import { shortcutLabel } from './keys.ts';

const MAX_FOUND = 60;

/** With nothing typed, those that have a shortcut lead; after that, the one that is named in full. */
function matching(commands: Command[], query: string): Command[] {
  const typed = query.trim().toLowerCase();
  const leads = ({ title, key }: Command): boolean => (typed ? title.toLowerCase() === typed : key !== undefined);
  return commandsMatching(commands, query).toSorted((a, b) => Number(leads(b)) - Number(leads(a)));
}

export function Palette({ onClose }: { onClose: () => void }): ReactElement {
  const [query, setQuery] = useState('');
  const [commands] = useState(() => allCommands().filter(({ id }) => id !== 'palette'));
  const [chosen, setChosen] = useState('');
  const found = useRequest([query], async () =>
    query.trim() ? (await Promise.all(features.map(async ({ search }) => (await search?.(query)) ?? []))).flat() : [],
  );
  const results = [...matching(commands, query), ...(found.value ?? []).slice(0, MAX_FOUND)];

  const picked = useRef<Command>(undefined);
  function choose(command: Command): void {
    picked.current = command;
    onClose();
  }

  return (
    // The command runs after the focus has gone back, since it may move it.
    <Modal onClose={onClose} onClosed={() => void picked.current?.run()} className="w-[620px] overflow-hidden">
      <Dialog.Title className="sr-only">Command palette</Dialog.Title>
      <Cmdk
        label="Go to a tool, or run a command"
        shouldFilter={false}
        loop
        value={results.some(({ id }) => id === chosen) ? chosen : results[0]?.id}
        onValueChange={setChosen}
      >
        <Cmdk.Input
          value={query}
          onValueChange={setQuery}
          placeholder="Go to a tool, or run a command"
          className="h-11 w-full border-b px-4 outline-none placeholder:text-muted"
        />
        {results.length === 0 && <p className="p-4 text-muted">{found.loading ? 'Searching…' : 'Nothing matches.'}</p>}
        <Cmdk.List hidden={results.length === 0} className="max-h-[50vh] overflow-auto p-1.5">
          {results.map((command) => (
            <Cmdk.Item
              key={command.id}
              value={command.id}
              onSelect={() => choose(command)}
              className="flex h-8 cursor-default items-center gap-3 rounded-md px-2.5 data-[selected=true]:bg-selected"
            >
              <span className={clsx('truncate', command.detail && 'max-w-2/3 shrink-0')}>{command.title}</span>
              <span className="flex-1 truncate text-sm text-muted">{command.detail}</span>
              {command.key && <kbd className="font-sans text-sm text-muted">{shortcutLabel(command.key)}</kbd>}
            </Cmdk.Item>
          ))}
        </Cmdk.List>
      </Cmdk>
    </Modal>
  );
}
