// The library `mcp-sonde/discovery`. Its types are in publish/api.d.ts.
export { createDiscoveryHandler } from './publish/handler.ts';
