import type { ReactElement } from 'react';
import { withoutMarks } from '#shared/text.ts';
import { api } from '#renderer/app/api.ts';
import type { Command, Feature, ServerProps } from '#renderer/app/feature.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { openCopyConfig } from '#renderer/features/configs/open.tsx';
import { useOpenPrompts } from '#renderer/features/prompts/store.ts';
import { openResource } from '#renderer/features/resources/store.ts';
import { allServers } from '#renderer/features/servers/store.ts';
import { openTool } from '#renderer/features/tools/tabs.ts';
import { Button } from '#renderer/ui/Button.tsx';
import type { ListKind } from '#shared/catalog.ts';
import { openAdvertised, openDiscover, openSiteDialog } from './open.tsx';

function openPrompt(serverId: string, name: string): void {
  useOpenPrompts.setState({ [serverId]: name });
  showServer(serverId, 'prompts');
}

const KINDS: Record<ListKind, { noun: string; open: (serverId: string, key: string) => void }> = {
  tools: { noun: 'tool', open: openTool },
  prompts: { noun: 'prompt', open: openPrompt },
  resources: { noun: 'resource', open: (id, key) => openResource(id, { kind: 'resources', uri: key }) },
  resourceTemplates: { noun: 'template', open: (id, key) => openResource(id, { kind: 'resourceTemplates', uri: key }) },
};

async function search(query: string): Promise<Command[]> {
  const names = new Map(allServers().map(({ id, spec }) => [id, spec.name]));
  return (await api.discovery.search(query)).map(({ serverId, kind, key, summary }) => ({
    id: `entry ${serverId} ${kind} ${key}`,
    title: key,
    detail: [`${KINDS[kind].noun} of ${names.get(serverId)}`, withoutMarks(summary)].filter(Boolean).join(' · '),
    run: () => KINDS[kind].open(serverId, key),
  }));
}

function serverCommands({ server, state }: ServerProps): Command[] {
  const save = async (): Promise<unknown> =>
    (await api.discovery.saveReference(server.id)) && showNote('Documentation saved');
  return [
    ...(state.status === 'connected'
      ? [{ id: 'save-reference', title: 'Save reference documentation…', run: save }]
      : []),
    ...(server.spec.url
      ? [{ id: 'advertised', title: 'Show what its site advertises', run: () => openAdvertised(server) }]
      : []),
  ];
}

async function copyOwnConfig(): Promise<void> {
  openCopyConfig({ servers: [await api.discovery.ownEntry()] });
}

function AgentSettings(): ReactElement {
  return (
    <div className="flex items-center gap-3">
      <p className="flex-1 text-muted">
        Sonde is an MCP server too: an agent can discover and probe servers, and start one from the Registry.
      </p>
      <Button onClick={copyOwnConfig}>Add Sonde to a client</Button>
    </div>
  );
}

export const feature: Feature = {
  slots: { settings: AgentSettings },
  search,
  serverCommands,
  commands: () => [
    { id: 'discover-all', title: 'Discover what all servers offer', run: openDiscover },
    { id: 'add-sonde', title: 'Add Sonde to a client, as an MCP server', run: copyOwnConfig },
    { id: 'look-up-site', title: 'Look up a site', run: openSiteDialog },
  ],
};
