// A Registry on loopback that follows the published description of API v0.1.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const OFFICIAL = 'io.modelcontextprotocol.registry/official';

type Server = { name: string; version: string };
type Row = { server: Server; status: string; isLatest: boolean; updatedAt: string };
type Answer = [status: number, body: object];

export function npmServer(name: string, description: string, fields = {}, version = '1.0.0') {
  const item = {
    registryType: 'npm',
    identifier: name.split('/')[1],
    version,
    transport: { type: 'stdio' },
    ...fields,
  };
  return { name, description, version: item.version, packages: [item] };
}

const keyOf = (row: Row) => `${row.server.name}:${row.server.version}`;
const reply = ({ server, ...official }: Row) => ({ server, _meta: { [OFFICIAL]: official } });

export async function startRegistry(servers: Server[] = []) {
  const longAgo = new Date(Date.now() - 86_400_000).toISOString();
  let rows: Row[] = [];
  let positions = new Map<string, number>();
  const add = (list: Server[], updatedAt: string) => {
    const added = list.map((server) => ({ server, status: 'active', isLatest: true, updatedAt }));
    rows = [...rows, ...added].toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    positions = new Map(rows.map((row, index) => [keyOf(row), index]));
  };
  add(servers, longAgo);

  function list(query: URLSearchParams): Answer {
    const [cursor, since, search] = ['cursor', 'updated_since', 'search'].map((name) => query.get(name));
    const limit = Number(query.get('limit') ?? 30);
    if (limit > 100 || (search && search.length < 3) || (since && !Date.parse(since)))
      return [422, { title: 'Unprocessable' }];
    const wanted = (row: Row) =>
      (query.get('version') !== 'latest' || row.isLatest) &&
      (since ? Date.parse(row.updatedAt) > Date.parse(since) : row.status !== 'deleted') &&
      (!search || row.server.name.toLowerCase().includes(search.toLowerCase()));
    const page: Row[] = [];
    const first = cursor ? (positions.get(cursor) ?? -1) + 1 : 0;
    for (let at = first; at < rows.length && page.length < limit; at++) if (wanted(rows[at]!)) page.push(rows[at]!);
    const nextCursor = page.length === limit ? keyOf(page.at(-1)!) : undefined;
    return [200, { servers: page.map(reply), metadata: { count: page.length, nextCursor } }];
  }

  function answer(url: URL): Answer {
    if (url.pathname === '/v0.1/servers') return list(url.searchParams);
    const name = decodeURIComponent(/^\/v0\.1\/servers\/([^/]+)\/versions\/latest$/.exec(url.pathname)?.[1] ?? '');
    const row = rows.find((each) => each.server.name === name && each.isLatest && each.status !== 'deleted');
    return row ? [200, reply(row)] : [404, { title: 'Not Found' }];
  }

  const server = createServer(async (request, response) => {
    const url = new URL(request.url!, registry.url);
    registry.requests.push(url);
    const [status, body] = (await registry.intercept?.(url)) ?? answer(url);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const registry = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: [] as URL[],
    /** May delay a request, or answer it with `[status, body]`. */
    intercept: undefined as ((url: URL) => Answer | undefined | Promise<Answer | undefined>) | undefined,
    publish(record: Server) {
      for (const row of rows) if (row.server.name === record.name) row.isLatest = false;
      add([record], new Date().toISOString());
    },
    /** Deletes the newest version. An older one becomes the latest, without a new time. */
    remove(name: string) {
      const [newest, older] = rows.filter((row) => row.server.name === name && row.status !== 'deleted').toReversed();
      Object.assign(newest!, { status: 'deleted', isLatest: !older, updatedAt: new Date().toISOString() });
      if (older) older.isLatest = true;
    },
    close() {
      server.close().closeAllConnections();
    },
  };
  return registry;
}
