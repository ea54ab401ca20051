import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSiteDocument } from './parse.ts';

const BASE = 'https://example.com/.well-known/mcp.json';
const endpoints = (document) =>
  parseSiteDocument(document, BASE).servers.flatMap((server) => server.endpoints.map(({ url }) => url));

test.each([
  { remotes: [{ type: 'streamable-http', url: 'https://example.com/mcp' }, { url: 'https://{region}.example.com' }] },
  { serverInfo: { name: 'x' }, transport: { type: 'streamable-http', endpoint: '/mcp' } },
  { transport: { url: '../mcp' } },
  { url: '/mcp', transport: 'http' },
  { mcpServers: { shop: { url: '/mcp' }, bad: { url: 'javascript:alert(1)' } } },
  { endpoints: { streamable_http: '/mcp', docs: '/docs' } },
  {
    entries: [
      { type: 'application/mcp-server-card+json', data: { remotes: [{ url: '/mcp' }] } },
      { type: 'text/html', data: { url: '/x' } },
    ],
  },
])('finds the endpoint in %j', (document) => {
  expect(endpoints(document)).toEqual(['https://example.com/mcp']);
});

test('any JSON gives only http(s) endpoints', () => {
  const keys = [
    'remotes',
    'transport',
    'endpoints',
    'url',
    'mcpServers',
    'servers',
    'entries',
    'capabilities',
    'tools',
  ];
  fc.assert(
    fc.property(fc.dictionary(fc.constantFrom(...keys), fc.jsonValue()), (document) => {
      expect(endpoints(document).filter((url) => !/^https?:/.test(url))).toEqual([]);
    }),
  );
});
