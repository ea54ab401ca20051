import { create } from 'zustand';
import type { Subscription } from '#shared/contract/resources.ts';
import { showServer } from '#renderer/app/navigation.ts';

export interface OpenResource {
  kind: 'resources' | 'resourceTemplates';
  /** Its URI or template. Empty for a URI that is yet to be typed. */
  key: string;
}

/** By server id. It is not stored, since a URI can hold a secret. */
export const useOpenResources = create<Record<string, OpenResource | undefined>>(() => ({}));
export const useSubscriptions = create<Subscription[]>(() => []);

/** The key of a resource's run, and of a template's values. */
export const resourceKey = (serverId: string, key: string): string => JSON.stringify(['resource', serverId, key]);

export function openResource(serverId: string, resource: OpenResource): void {
  useOpenResources.setState({ [serverId]: resource });
  showServer(serverId, 'resources');
}
