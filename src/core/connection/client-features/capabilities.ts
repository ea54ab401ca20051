import type { ClientCapabilities } from '@modelcontextprotocol/client';
import type { ClientFeature } from '#shared/client-settings.ts';
import type { Revision } from '#shared/server.ts';

const TASKS_EXTENSION = 'io.modelcontextprotocol/tasks';
export const APP_MIME_TYPE = 'text/html;profile=mcp-app';

/** The features as a client of the pinned revision would spell them. Unpinned, they must suit either era. */
export function capabilitiesOf(declared: Set<ClientFeature>, pinned: Revision | undefined): ClientCapabilities {
  const only = <Value>(feature: ClientFeature, value: Value): Value | undefined =>
    declared.has(feature) ? value : undefined;
  const isModern = pinned !== undefined && pinned > '2025-11-25';
  const hasModes = pinned === undefined || pinned >= '2025-11-25';
  const elicits = declared.has('form') || declared.has('url');
  const requests = {
    elicitation: elicits ? { create: {} } : undefined,
    sampling: only('sampling', { createMessage: {} }),
  };
  const extensions = {
    [TASKS_EXTENSION]: pinned === undefined || isModern ? only('tasks', {}) : undefined,
    'io.modelcontextprotocol/ui': only('apps', { mimeTypes: [APP_MIME_TYPE] }),
  };
  const servesTasks = !isModern && (elicits || declared.has('sampling'));
  const capabilities = {
    elicitation: elicits ? (hasModes ? { form: only('form', {}), url: only('url', {}) } : {}) : undefined,
    sampling: only('sampling', hasModes ? { tools: {} } : {}),
    roots: only('roots', isModern ? {} : { listChanged: true }),
    tasks: servesTasks ? only('tasks', { list: {}, cancel: {}, requests }) : undefined,
    extensions: Object.values(extensions).some(Boolean) ? extensions : undefined,
  };
  // Drops the undefined members.
  return JSON.parse(JSON.stringify(capabilities)) as ClientCapabilities;
}
