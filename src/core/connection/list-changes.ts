import { asObject, type ListKind } from '#shared/catalog.ts';
import type { Connection } from './connection.ts';

const CHANGED_BY = new Map<string, ListKind[]>([
  ['notifications/tools/list_changed', ['tools']],
  ['notifications/prompts/list_changed', ['prompts']],
  ['notifications/resources/list_changed', ['resources', 'resourceTemplates']],
]);

export function listsChangedBy(notification: string): ListKind[] {
  return CHANGED_BY.get(notification) ?? [];
}

/** Older servers announce changes unasked; a modern one does so only to a client that listens. */
export function followListChanges({ client, identity }: Connection): void {
  const announced = ['tools', 'prompts', 'resources'].filter(
    (name) => asObject(identity.capabilities[name]).listChanged,
  );
  if (identity.era !== 'modern' || announced.length === 0) return;
  // A refusal stands in the traffic, and the lists can still be refreshed by hand.
  client.listen(Object.fromEntries(announced.map((name) => [`${name}ListChanged`, true]))).catch(() => undefined);
}
