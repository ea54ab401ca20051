import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Subscription } from '#shared/contract/resources.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { redactedStorage } from '#renderer/app/redacted-storage.ts';

export interface OpenResource {
  kind: 'resources' | 'resourceTemplates';
  /** As it is listed, so perhaps a template. Empty for a URI that is yet to be typed. */
  uri: string;
}

/** By server id. */
export const useOpenResources = create<Record<string, OpenResource | undefined>>()(
  persist(() => ({}), { name: 'resources', storage: redactedStorage() }),
);
export const useSubscriptions = create<Subscription[]>(() => []);

/** The key of a resource's run, and of a template's values. */
export const resourceKey = (serverId: string, uri: string): string => JSON.stringify(['resource', serverId, uri]);

/** The key of the URI that was typed over a listed one. */
export const typedUriKey = (serverId: string, uri: string): string => JSON.stringify(['typed-uri', serverId, uri]);

export function openResource(serverId: string, resource: OpenResource): void {
  useOpenResources.setState({ [serverId]: resource });
  showServer(serverId, 'resources');
}
