import type { ReactElement } from 'react';
import type { ListKind } from '#shared/catalog.ts';
import { loadDraft } from '#renderer/app/drafts.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { ResponsePane } from '#renderer/features/calls/ResponsePane.tsx';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { EntryList, NothingChosen } from '#renderer/features/servers/EntryList.tsx';
import { NotConnected } from '#renderer/features/servers/NotConnected.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { ResourceEditor } from './ResourceEditor.tsx';
import { openResource, resourceKey, typedUriKey, useOpenResources, useSubscriptions } from './store.ts';

const KINDS: ListKind[] = ['resources', 'resourceTemplates'];

export default function ResourcesTab(props: ServerProps): ReactElement {
  const { server, state } = props;
  const serverId = server.id;
  const resource = useOpenResources((open) => open[serverId]);
  const subscriptions = useSubscriptions();
  const typeUri = (): void => openResource(serverId, { kind: 'resources', uri: '' });
  useCommand({ id: 'read-uri', title: 'Read any URI', run: typeUri });

  async function select(uri: string, kind: ListKind): Promise<void> {
    openResource(serverId, { kind: kind === 'resources' ? kind : 'resourceTemplates', uri });
    const runKey = resourceKey(serverId, uri);
    const isAsListed = kind === 'resources' && (await loadDraft(typedUriKey(serverId, uri))) === null;
    if (isAsListed && state.status === 'connected' && !useRuns.getState()[runKey])
      await runRequest(runKey, { serverId, method: 'resources/read', params: () => JSON.stringify({ uri }) });
  }

  if (!state.lists.resources && !resource) return <NotConnected state={state} what="its resources" />;
  return (
    <Split name="resources" sizes={[232, undefined]}>
      <EntryList
        {...props}
        kinds={KINDS}
        noun="resources"
        selectedKey={resource?.uri}
        onSelect={select}
        badge={({ key }) =>
          subscriptions.some((one) => one.serverId === serverId && one.uri === key) && (
            <Badge tone="accent">subscribed</Badge>
          )
        }
      />
      {resource ? (
        <Split name="resource" sizes={['48%', '52%']}>
          <ResourceEditor key={resource.uri} {...props} resource={resource} />
          <ResponsePane runKey={resourceKey(serverId, resource.uri)} hint="Run reads the URI." />
        </Split>
      ) : (
        <NothingChosen
          noun="resource"
          state={state}
          kinds={KINDS}
          hint="A resource is read as you choose it. A template gets a form."
        >
          <Button onClick={typeUri}>Read any URI</Button>
        </NothingChosen>
      )}
    </Split>
  );
}
