/** The ways to reach `servers/harbour.mjs`: each transport, in each era that has it. */
export const HARBOUR_WAYS = [
  { name: 'stdio, 2026', era: 'modern' },
  { name: 'stdio, 2025', era: 'legacy', revision: '2025-11-25' },
  { name: 'Streamable HTTP, 2026', era: 'modern', path: '/modern' },
  { name: 'Streamable HTTP, 2025', era: 'legacy', path: '/legacy' },
  { name: 'HTTP+SSE', era: 'legacy', path: '/sse' },
];
