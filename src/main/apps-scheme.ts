/** MCP Apps are served under this scheme. The window's own policy lets its frames load nothing else. */
export const APP_SCHEME = 'sonde-app';
