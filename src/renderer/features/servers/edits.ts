import { useEffect } from 'react';
import { create } from 'zustand';
import type { ServerSpec } from '#shared/server.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api } from '#renderer/app/api.ts';
import { editsFromJson, editsToJson } from './stored-edits.ts';

/** What was typed on each Settings tab and is not saved, by server id. Null once it is known that there is nothing. */
const useEdits = create<Record<string, ServerSpec | null | undefined>>(() => ({}));
/** The JSON that is yet to be stored, by server id. */
const unstored = new Map<string, string>();

const keyOf = (serverId: string): string => JSON.stringify(['settings', serverId]);

/** For when a field is left, and not for each key: half of a URL or of a name does not yet show that it holds a secret. */
export function storeEdits(): void {
  for (const [id, json] of unstored) void api.app.remember({ key: keyOf(id), json });
  unstored.clear();
}

window.addEventListener('beforeunload', storeEdits);

export function setEdits({ id, spec: saved }: WorkspaceServer, edited: ServerSpec): void {
  useEdits.setState({ [id]: edited });
  unstored.set(id, editsToJson(edited, saved));
}

export async function dropEdits(id: string): Promise<void> {
  useEdits.setState({ [id]: null });
  unstored.delete(id);
  await api.app.remember({ key: keyOf(id), json: '{}' });
}

async function loadEdits({ id, spec: saved }: WorkspaceServer): Promise<void> {
  if (useEdits.getState()[id] !== undefined) return;
  const json = (await api.app.recall(keyOf(id))) ?? '{}';
  useEdits.setState((edits) => ({ [id]: edits[id] ?? (json === '{}' ? null : editsFromJson(json, saved)) }));
}

/** Undefined while they load, and null when there are none. */
export function useServerEdits(server: WorkspaceServer): ServerSpec | null | undefined {
  useEffect(() => void loadEdits(server), [server]);
  return useEdits((edits) => edits[server.id]);
}
