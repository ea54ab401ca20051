// A hostile server in the fields that only HTTP has, with an app, a sign-in, discovery documents and a Registry.
import { readFileSync } from 'node:fs';
import { hostileText } from '../servers/hostile-text.mjs';
import { npmServer, startRegistry } from '../servers/registry.ts';
import { serve } from './http.ts';

/** The paths at which connecting fails, each in its own way. */
export const REFUSING = ['page', 'moved', 'sse', 'unregistered', 'unopenable'];
/** The tools of `/mcp`. */
export const HTTP_TOOLS = ['streams', 'page', 'forbids'];

export async function startHostileSite(beacon: string, secret: string, cookie: string) {
  const { script, evil, short, byKey, polluting, labels, inHeader } = hostileText(beacon, secret);
  const page = `<title>${short.replace(/<.*>/, '')}</title>${evil}`;
  const app = readFileSync(new URL('../servers/hostile-app.html', import.meta.url), 'utf8')
    .replaceAll('BEACON', beacon)
    .replace('TEXT', () => JSON.stringify({ evil, script, polluting }).replaceAll('<', '\\u003c'));
  const ui = { resourceUri: `ui://${short}`, csp: { connectDomains: [evil, script] }, permissions: byKey({}) };
  const results = {
    initialize: {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: short, version: evil },
    },
    'tools/list': { tools: HTTP_TOOLS.map((name) => ({ name, inputSchema: { type: 'object' }, _meta: { ui } })) },
    'tools/call': { content: [{ type: 'text', text: evil }] },
    'resources/read': {
      contents: [{ uri: ui.resourceUri, mimeType: 'text/html;profile=mcp-app', text: app, _meta: { ui } }],
    },
  };
  const card = {
    ...labels,
    ...polluting,
    name: evil,
    version: evil,
    websiteUrl: script,
    remotes: [script, 'file:///hostile', `${beacon}/"><b data-hostile>`].map((url) => ({ type: evil, url })),
    tools: [{ name: evil }, { name: '__proto__' }],
  };
  const challenge = `Bearer error="<b data-hostile>", error_description="${inHeader.replaceAll('"', '')}", scope="<b data-hostile>"`;
  const headers = Object.fromEntries([
    ...['__proto__', 'constructor', 'server', 'retry-after', 'vary', 'mcp-session-id'].map((name) => [name, inHeader]),
    ['link', `<${beacon}/link>; rel=preload`],
    ['refresh', `0; url=${beacon}/refresh`],
    ['set-cookie', `session=${cookie}`],
  ]);

  const site = await serve(({ url, method }, response, body) => {
    const answer = (status: number, type: string, text: string, more = {}) =>
      response
        .writeHead(status, inHeader, { ...headers, 'content-type': `${type}; a=${inHeader}`, ...more })
        .end(Buffer.from(text));
    const json = (value: object, status = 200) => answer(status, 'application/json', JSON.stringify(value));
    const path = url.split('/').at(-1);
    const own = `${site.origin}/${path}`;
    if (url.includes('oauth-protected-resource')) {
      const about = { resource_name: evil, resource_documentation: beacon, scopes_supported: [evil] };
      return json({ ...polluting, ...about, resource: own, authorization_servers: [own] });
    }
    if (url.includes('oauth-authorization-server')) {
      return json({
        ...polluting,
        issuer: own,
        authorization_endpoint: 'file:///hostile',
        token_endpoint: `${site.origin}/refuses`,
        registration_endpoint: `${site.origin}/${path === 'unopenable' ? 'registers' : 'refuses'}`,
        response_types_supported: ['code', evil],
        ...Object.fromEntries(['jwks_uri', 'service_documentation', 'op_policy_uri'].map((key) => [key, beacon])),
      });
    }
    if (path === 'registers') return json({ ...JSON.parse(body), client_id: evil, logo_uri: beacon }, 201);
    if (path === 'refuses') return json({ error: short, error_description: evil, error_uri: beacon }, 400);
    if (path === 'mcp.json') return json(card);
    if (path === 'unregistered' || path === 'unopenable')
      return answer(401, 'text/html', page, { 'www-authenticate': challenge });
    if (path === 'moved') return answer(307, 'text/html', page, { location: `${beacon}/${inHeader}` });
    if (path === 'sse' && method === 'GET')
      return answer(200, 'text/event-stream', `event: endpoint\ndata: ${beacon}/${short}\n\n`);
    if (url !== '/mcp' || method !== 'POST') return answer(path === 'page' ? 200 : 405, 'text/html', page);

    const { id, method: asked, params } = JSON.parse(body);
    if (id === undefined) return answer(202, 'text/html', page);
    if (params?.name === 'page') return answer(500, 'text/html', page);
    if (params?.name === 'forbids') return answer(403, 'text/plain', evil, { 'www-authenticate': challenge });
    const outcome = results[asked] ? { result: results[asked] } : { error: { code: -32601, message: evil } };
    const events = `: ${short}\nretry: ${short}\n${short}: a\nid: ${short}\nevent: ${short}\ndata: ${inHeader}\n\n`;
    answer(200, 'text/event-stream', `${events}data: ${JSON.stringify({ jsonrpc: '2.0', id, ...outcome })}\n\n`);
  });

  // A Registry is public, and never gets a secret to repeat.
  const listed = hostileText(beacon, '');
  const input = { description: listed.evil, placeholder: listed.evil, default: listed.evil };
  const about = { ...listed.labels, websiteUrl: script, repository: { url: 'file:///hostile' } };
  const registry = await startRegistry([
    {
      ...npmServer('com.example/hostile', '', {
        environmentVariables: listed.keys.slice(0, 3).map((name) => ({ name, ...input })),
        packageArguments: [{ type: 'positional', valueHint: listed.short, ...input, choices: [listed.evil] }],
      }),
      ...about,
    },
    npmServer('com.example/hostile-for-agents', listed.evil),
    {
      name: 'com.example/hosted',
      version: '1',
      ...about,
      remotes: [
        { type: 'streamable-http', url: `${site.origin}/mcp`, headers: [{ name: 'X-Api-Key', isSecret: true }] },
      ],
    },
    {
      name: listed.short,
      version: listed.evil,
      ...about,
      remotes: [{ type: 'sse', url: `${beacon}/{__proto__}`, variables: listed.byKey(input) }],
    },
  ]);
  const stop = () => {
    site.stop();
    registry.close();
  };
  return { origin: site.origin, registryUrl: registry.url, evil, short, stop };
}
