import { HttpClient } from '#core/wire/http/http-client.ts';
import { asObject, asString } from '#shared/catalog.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError, messageOf, SondeError } from '#shared/problem.ts';
import { fetchText, type TextReply } from '../fetch-text.ts';
import { parseRecord, type RegistryRecord } from './record.ts';

const OFFICIAL_REGISTRY = 'https://registry.modelcontextprotocol.io';
const PAGE_SIZE = 100;
const PAGE_TIMEOUT_MS = 30_000;
const MAX_PAGE_BYTES = 20_000_000;

/** Shared, so that hundreds of pages travel over one connection. */
let client: HttpClient | undefined;

export function registryUrl(): string {
  const url = process.env.SONDE_REGISTRY_URL?.trim() || OFFICIAL_REGISTRY;
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/(?:\/v0(?:\.1)?(?:\/servers)?)?\/*$/, '');
  const fix = `Set it to a Registry's address, such as ${OFFICIAL_REGISTRY}, or unset it.`;
  throw new InputError({ code: 'bad-registry-url', message: 'SONDE_REGISTRY_URL is not an http(s) URL.', fix });
}

function unavailable(base: string, why: string): SondeError {
  const fix = 'Check the network and SONDE_REGISTRY_URL, or try again later.';
  return new SondeError({
    code: 'registry-unavailable',
    message: `The Registry at ${new URL(base).host} ${why}.`,
    fix,
  });
}

async function get(base: string, path: string, signal: AbortSignal | undefined, timeoutMs: number): Promise<TextReply> {
  try {
    client ??= new HttpClient(new URL(base));
    const request = { client, headers: { accept: 'application/json' }, signal, timeoutMs, maxBytes: MAX_PAGE_BYTES };
    const reply = await fetchText(`${base}/v0.1/${path}`, request);
    return reply.redirect ? await fetchText(reply.redirect.href, request) : reply;
  } catch (error) {
    signal?.throwIfAborted();
    throw unavailable(base, `could not be reached (${messageOf(error)})`);
  }
}

export interface Page {
  records: RegistryRecord[];
  nextCursor: string | undefined;
  /** By the Registry's own clock, where it tells. */
  time: number;
}

type Filters = Partial<Record<'cursor' | 'version' | 'updated_since' | 'include_deleted' | 'search', string>>;

export async function fetchPage(
  base: string,
  filters: Filters,
  signal?: AbortSignal,
  timeoutMs = PAGE_TIMEOUT_MS,
): Promise<Page> {
  const query = new URLSearchParams([
    ['limit', String(PAGE_SIZE)],
    ...Object.entries(filters).filter(([, value]) => value),
  ]);
  const reply = await get(base, `servers?${query}`, signal, timeoutMs);
  if (reply.status !== 200) throw unavailable(base, `answered HTTP ${reply.status}`);
  const { servers, metadata } = asObject(tryParseJson(reply.text));
  if (!Array.isArray(servers) && servers !== null) throw unavailable(base, 'did not answer with a list of servers');
  return {
    records: (servers ?? []).map(parseRecord).filter((record) => record !== undefined),
    nextCursor: asString(asObject(metadata).nextCursor) || undefined,
    time: Date.parse(reply.headers.date ?? '') || Date.now(),
  };
}

/** Undefined when the Registry does not have that server, or has deleted it. */
export async function fetchLatest(
  base: string,
  name: string,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<RegistryRecord | undefined> {
  if (!/^[^/]+\/[^/]+$/.test(name)) return undefined;
  const reply = await get(base, `servers/${encodeURIComponent(name)}/versions/latest`, signal, timeoutMs);
  if (reply.status === 404) return undefined;
  if (reply.status !== 200) throw unavailable(base, `answered HTTP ${reply.status}`);
  const record = parseRecord(tryParseJson(reply.text));
  if (record?.name !== name) throw unavailable(base, `did not answer with a valid record of ${name}`);
  return record.status === 'deleted' ? undefined : record;
}
