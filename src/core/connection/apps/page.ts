import { asObject, asString, entryNamed } from '#shared/catalog.ts';
import { SondeError } from '#shared/problem.ts';
import { APP_MIME_TYPE } from '../client-features/capabilities.ts';
import type { Connection } from '../connection.ts';
import { type AppPolicy, policyOf } from './policy.ts';

const READ_TIMEOUT_MS = 60_000;

/** Reads an app's HTML, and the policy that comes with it. */
export async function readAppPage(connection: Connection, uri: string): Promise<AppPolicy & { html: string }> {
  const { result, problem } = await connection.request('resources/read', JSON.stringify({ uri }), {
    timeoutMs: READ_TIMEOUT_MS,
  });
  if (problem) throw new SondeError({ ...problem, message: `${uri} could not be read. ${problem.message}` });
  const { text, blob, mimeType, _meta: meta } = asObject(Array.isArray(result?.contents) && result.contents[0]);
  const html = asString(text) ?? (typeof blob === 'string' ? Buffer.from(blob, 'base64').toString() : undefined);
  if (html === undefined || asString(mimeType)?.replaceAll(' ', '') !== APP_MIME_TYPE) {
    throw new SondeError({
      code: 'not-an-app',
      message: `${uri} is no MCP App: ${html === undefined ? 'it has no content' : `its type is ${asString(mimeType) ?? 'not given'}`}.`,
      fix: `Return its HTML as "text" or "blob", with "mimeType": "${APP_MIME_TYPE}".`,
    });
  }
  const listed = entryNamed(connection.lists.resources, uri)?.value._meta;
  return { html, ...policyOf(asObject(meta).ui ?? asObject(listed).ui) };
}
