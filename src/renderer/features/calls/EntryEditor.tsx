import { type ReactElement, type ReactNode, useRef } from 'react';
import { asObject, asString, type JsonObject, type ListKind } from '#shared/catalog.ts';
import { prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import type { RequestProps, ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Markdown } from '#renderer/ui/content/Markdown.tsx';
import { Disclosure } from '#renderer/ui/Disclosure.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { CONTROL_SELECTOR } from '#renderer/ui/form/control.ts';
import { ProblemView } from '#renderer/ui/states.tsx';
import { RunButton } from './RunButton.tsx';

interface Entry {
  /** Empty for one that is not in a list. */
  value: JsonObject;
  text?: string;
  problem?: string;
  /** The list has been read, and lacks it. */
  isUnlisted: boolean;
}

/** Undefined while it loads. */
export function useEntry({ server, state }: ServerProps, kind: ListKind, key: string): Entry | undefined {
  const version = state.lists[kind]?.version;
  return useRequest([key, version], async () => {
    const entry = await api.servers.entry({ serverId: server.id, kind, key });
    return { ...entry, value: asObject(entry && JSON.parse(entry.text)), isUnlisted: !entry && version !== undefined };
  }).value;
}

export function Definition({ title, json, open }: { title: string; json: string; open?: boolean }): ReactElement {
  return (
    <Disclosure summary={title} open={open}>
      <CodeView label={title} language="json" text={prettyJson(json)} />
    </Disclosure>
  );
}

interface Props {
  title: string;
  entry: Entry;
  /** Badges, above the description. */
  about?: ReactNode;
  request: RequestProps;
  onRun: () => unknown;
  children: ReactNode;
}

const MALFORMED = { code: 'malformed-entry', fix: 'Clients on the official SDK reject the whole list because of it.' };

/** What the editors of a tool, a resource and a prompt share: the header with Run, and the description. */
export function EntryEditor({ title, entry, about, request, onRun, children }: Props): ReactElement {
  const description = asString(entry.value.description);
  const body = useRef<HTMLDivElement>(null);
  useCommand({
    id: 'focus-arguments',
    title: 'Go to the arguments',
    key: 'e',
    run: () => body.current?.querySelector<HTMLElement>(CONTROL_SELECTOR)?.focus(),
  });
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1.5 pr-3 pl-4">
        <h3 className="flex-1 truncate font-mono" title={title}>
          {title}
        </h3>
        <Slot name="requestActions" {...request} />
        <RunButton onRun={onRun} />
      </div>
      <div ref={body} className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-4 pb-4">
        {entry.problem && <ProblemView tone="warn" problem={{ ...MALFORMED, message: entry.problem }} />}
        <div className="flex shrink-0 flex-wrap items-center gap-1.5 empty:hidden">{about}</div>
        {description && (
          <Excerpt lines={2} className="text-muted">
            <Markdown text={description} />
          </Excerpt>
        )}
        {children}
      </div>
    </>
  );
}
