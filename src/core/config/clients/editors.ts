import { base64Of, query, unlessEmpty, usualEntry, type ClientFormat } from './format.ts';

const MCP_SERVERS = { syntax: 'json', root: 'mcpServers' } as const;

export const EDITORS: ClientFormat[] = [
  {
    id: 'cursor',
    ...MCP_SERVERS,
    userFiles: ({ home }) => [`${home}/.cursor/mcp.json`],
    projectFiles: ['.cursor/mcp.json'],
    variables: ['${env:X}', '${workspaceFolder}'],
    entry: (spec) => usualEntry(spec, { envFile: spec.envFile }),
    installLink: ({ name }, entry) =>
      `cursor://anysphere.cursor-deeplink/mcp/install?${query({ name, config: base64Of(entry) })}`,
  },
  {
    id: 'windsurf',
    ...MCP_SERVERS,
    userFiles: ({ home }) => [`${home}/.codeium/windsurf/mcp_config.json`],
    projectFiles: [],
    fileName: /\/windsurf\/mcp_config\.json$/,
    variables: ['${env:X}', '${file:x}'],
    entry: (spec) => usualEntry(spec, {}, { url: undefined, serverUrl: spec.url ?? '' }),
    alsoReads: ['url', 'disabled'],
  },
  {
    id: 'devin',
    ...MCP_SERVERS,
    userFiles: ({ platform, app, home }) => [`${platform === 'win32' ? app : `${home}/.config`}/devin/mcp_config.json`],
    projectFiles: ['.devin/mcp_config.json'],
    fileName: /\/devin\/mcp_config\.json$/,
    variables: ['${env:X}'],
    entry: (spec) => ({ ...usualEntry(spec, {}, { transport: spec.transport }), disabled: spec.disabled || undefined }),
  },
  {
    id: 'vscode',
    syntax: 'json',
    root: 'servers',
    userFiles: ({ app }) => [`${app}/Code/User/mcp.json`, `${app}/Code - Insiders/User/mcp.json`],
    projectFiles: ['.vscode/mcp.json'],
    fileName: /\/Code[^/]*\/User\/(?:profiles\/[^/]+\/)?(?:mcp|settings)\.json$/,
    variables: ['${env:X}', '${input:x}', '${workspaceFolder}'],
    hasInputs: true,
    expandsTilde: true,
    entry: (spec) => ({ ...usualEntry(spec, { cwd: spec.cwd, envFile: spec.envFile }), type: spec.transport }),
    addCommand: ({ name }, entry) => ['code', '--add-mcp', JSON.stringify({ name, ...entry })],
    installLink: ({ name }, entry) => `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name, ...entry }))}`,
  },
  {
    id: 'cline',
    ...MCP_SERVERS,
    userFiles: ({ env, home, app }) => [
      env.CLINE_MCP_SETTINGS_PATH || `${env.CLINE_DIR || `${home}/.cline`}/data/settings/cline_mcp_settings.json`,
      `${app}/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json`,
      `${home}/.cline/mcp.json`,
    ],
    projectFiles: [],
    fileName: /\/cline_mcp_settings\.json$/,
    variables: ['${env:X}'],
    bareUrl: 'sse',
    entry: (spec) => ({
      ...usualEntry(spec, { cwd: spec.cwd }, { type: spec.transport === 'sse' ? 'sse' : 'streamableHttp' }),
      disabled: spec.disabled || undefined,
    }),
  },
  {
    id: 'continue',
    syntax: 'yaml',
    root: 'mcpServers',
    isList: true,
    preamble: { name: 'MCP servers', version: '0.0.1', schema: 'v1' },
    userFiles: ({ home }) => [`${home}/.continue/config.yaml`],
    projectFiles: ['.continue/mcpServers/servers.yaml', '.continue/mcpServers/*'],
    fileName: /\/\.continue\/config\.ya?ml$/,
    variables: ['${{ secrets.X }}', '${{ inputs.x }}'],
    entry: (spec) => ({
      name: spec.name,
      ...usualEntry(
        spec,
        { cwd: spec.cwd },
        {
          type: spec.transport === 'sse' ? 'sse' : 'streamable-http',
          headers: undefined,
          requestOptions: unlessEmpty(spec.headers) && { headers: spec.headers },
        },
      ),
    }),
  },
  {
    id: 'zed',
    syntax: 'json',
    root: 'context_servers',
    userFiles: ({ platform, app, home }) => [
      { win32: `${app}/Zed`, darwin: `${home}/.config/zed` }[platform as string]?.concat('/settings.json') ??
        `${app}/zed/settings.json`,
    ],
    projectFiles: ['.zed/settings.json'],
    fileName: /\/zed\/settings\.json$/i,
    variables: [],
    lacks: ['sse'],
    entry: (spec) => ({ ...usualEntry(spec), enabled: spec.disabled ? false : undefined }),
  },
  {
    id: 'kiro',
    ...MCP_SERVERS,
    userFiles: ({ home }) => [`${home}/.kiro/settings/mcp.json`],
    projectFiles: ['.kiro/settings/mcp.json'],
    variables: ['${X}'],
    entry: (spec) => ({ ...usualEntry(spec), disabled: spec.disabled || undefined }),
    installLink: ({ name }, entry) =>
      `https://kiro.dev/launch/mcp/add?${query({ name, config: JSON.stringify(entry) })}`,
  },
  {
    // AI Assistant takes the text in its settings, and Junie reads it from these files.
    id: 'jetbrains',
    ...MCP_SERVERS,
    userFiles: ({ home }) => [`${home}/.junie/mcp/mcp.json`],
    projectFiles: ['.junie/mcp/mcp.json'],
    variables: [],
    entry: (spec) => usualEntry(spec, {}, { type: spec.transport }),
  },
];
