import { asObject } from './catalog.ts';
import { jsonAt, jsonObject, tryParseJson } from './json-text.ts';
import type { Revision } from './server.ts';

/** What Sonde can declare as a client, and the revision that brought each. */
export const CLIENT_FEATURES = {
  form: { title: 'Elicitation by form', since: '2025-06-18' },
  url: { title: 'Elicitation by URL', since: '2025-11-25' },
  sampling: { title: 'Sampling', since: '2024-11-05' },
  roots: { title: 'Roots', since: '2024-11-05' },
  tasks: { title: 'Tasks', since: '2025-11-25' },
  apps: { title: 'MCP Apps', since: '2025-06-18' },
} satisfies Record<string, { title: string; since: Revision }>;

export type ClientFeature = keyof typeof CLIENT_FEATURES;
export const ALL_FEATURES = Object.keys(CLIENT_FEATURES) as ClientFeature[];

export const LOG_LEVELS = ['debug', 'info', 'notice', 'warning', 'error', 'critical', 'alert', 'emergency'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** How Sonde presents itself to one server. */
export interface ClientSettings {
  name?: string;
  version?: string;
  /** Features that are not declared. */
  without?: ClientFeature[];
}

export function existsIn(feature: ClientFeature, revision: Revision | undefined): boolean {
  return revision === undefined || revision >= CLIENT_FEATURES[feature].since;
}

/** A JSON object of the defaults in an elicitation's schema, which its answer starts from. */
export function elicitationDefaults(schemaText: string): string {
  const names = Object.keys(asObject(asObject(tryParseJson(schemaText)).properties));
  return jsonObject(
    Object.fromEntries(names.map((name) => [name, jsonAt(schemaText, ['properties', name, 'default'])])),
  );
}
