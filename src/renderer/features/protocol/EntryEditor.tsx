import { type ReactElement, type ReactNode, useMemo } from 'react';
import { asObject, asString, type JsonObject, type ListKind } from '#shared/catalog.ts';
import { prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import type { RequestProps, ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { RunButton } from '#renderer/features/calls/RunButton.tsx';
import { Markdown } from '#renderer/ui/content/Markdown.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';

interface Entry {
  /** Empty for one that the server does not list. */
  value: JsonObject;
  text?: string;
  problem?: string;
}

/** Undefined while it loads. */
export function useEntry({ server, state }: ServerProps, kind: ListKind, key: string): Entry | undefined {
  const { value: entry } = useRequest([state.lists[kind]?.version], () =>
    api.servers.entry({ serverId: server.id, kind, key }),
  );
  return useMemo(
    () => (entry === undefined ? undefined : { ...entry, value: asObject(entry && JSON.parse(entry.text)) }),
    [entry],
  );
}

interface Props {
  title: string;
  entry: Entry;
  request: RequestProps;
  onRun: () => unknown;
  children: ReactNode;
}

/** What a resource's and a prompt's editor share: the header, the description and the definition. */
export function EntryEditor({ title, entry, request, onRun, children }: Props): ReactElement {
  const description = asString(entry.value.description);
  const fix = 'Clients on the official SDK reject the whole list because of it.';
  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-2 px-4">
        <h3 className="flex-1 truncate font-mono" title={title}>
          {title}
        </h3>
        <Slot name="requestActions" {...request} />
        <RunButton onRun={onRun} />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2.5 overflow-y-auto px-4 pb-4 *:shrink-0">
        {entry.problem && (
          <ProblemView tone="warn" problem={{ code: 'malformed-entry', message: entry.problem, fix }} />
        )}
        {description && (
          <div className="text-muted">
            <Markdown text={description} />
          </div>
        )}
        {children}
        {entry.text && (
          <details>
            <summary className="text-sm text-muted">Definition</summary>
            <CodeView label="Definition" language="json" text={prettyJson(entry.text)} />
          </details>
        )}
      </div>
    </>
  );
}
