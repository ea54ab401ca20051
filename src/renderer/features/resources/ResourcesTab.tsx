import type { ReactElement } from 'react';
import type { ListKind } from '#shared/catalog.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { ResponsePane } from '#renderer/features/calls/ResponsePane.tsx';
import { runRequest, useRuns } from '#renderer/features/calls/store.ts';
import { EntryList } from '#renderer/features/servers/EntryList.tsx';
import { NotConnected } from '#renderer/features/servers/NotConnected.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { Split } from '#renderer/ui/Split.tsx';
import { EmptyState } from '#renderer/ui/states.tsx';
import { ResourceEditor } from './ResourceEditor.tsx';
import { openResource, resourceKey, useOpenResources, useSubscriptions } from './store.ts';

export default function ResourcesTab(props: ServerProps): ReactElement {
  const { server, state } = props;
  const serverId = server.id;
  const resource = useOpenResources((open) => open[serverId]);
  const subscriptions = useSubscriptions();
  const typeUri = (): void => openResource(serverId, { kind: 'resources', key: '' });
  useCommand({ id: 'read-uri', title: 'Read any URI', run: typeUri });

  function select(key: string, kind: ListKind): void {
    openResource(serverId, { kind: kind === 'resources' ? kind : 'resourceTemplates', key });
    const runKey = resourceKey(serverId, key);
    if (kind === 'resources' && state.status === 'connected' && !useRuns.getState()[runKey])
      void runRequest(runKey, { serverId, method: 'resources/read', params: () => JSON.stringify({ uri: key }) });
  }

  if (!state.lists.resources && !resource) return <NotConnected state={state} what="its resources" />;
  return (
    <Split name="resources" sizes={[240, undefined]}>
      <EntryList
        {...props}
        kinds={['resources', 'resourceTemplates']}
        noun="resources"
        selectedKey={resource?.key}
        onSelect={select}
        badge={({ key }) =>
          subscriptions.some((one) => one.serverId === serverId && one.uri === key) && (
            <Badge tone="accent">subscribed</Badge>
          )
        }
      />
      {resource ? (
        <Split name="resource" sizes={['45%', '55%']}>
          <ResourceEditor key={resource.key} {...props} resource={resource} />
          <ResponsePane runKey={resourceKey(serverId, resource.key)} hint="Run reads the URI." />
        </Split>
      ) : (
        <EmptyState title="Choose a resource" hint="A resource is read as you choose it. A template gets a form.">
          <Button onClick={typeUri}>Read any URI</Button>
        </EmptyState>
      )}
    </Split>
  );
}
