import { base64Of, query, usualEntry, type ClientFormat } from './format.ts';

export const APPS: ClientFormat[] = [
  {
    id: 'claude-desktop',
    syntax: 'json',
    root: 'mcpServers',
    userFiles({ platform, env, home, app }) {
      const usual = `${app}/Claude/claude_desktop_config.json`;
      const local = env.LOCALAPPDATA || `${home}/AppData/Local`;
      // The Store (MSIX) build keeps a copy of its own, which hides the usual file from it.
      const store = `${local}/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json`;
      return platform === 'win32' ? [store, usual] : [usual];
    },
    projectFiles: [],
    fileName: /\/claude_desktop_config\.json$/,
    variables: [],
    lacks: ['http', 'sse'],
    entry: (spec) => usualEntry(spec),
    objection: (_entry, { url }) =>
      url
        ? {
            code: 'url-unsupported',
            message:
              'Claude Desktop takes no URL in this file, and is reported to delete all its servers on finding one.',
            fix: 'Install it again with Sonde, which adds a bridge, or add it under Connectors in Claude Desktop.',
          }
        : undefined,
  },
  {
    id: 'lm-studio',
    syntax: 'json',
    root: 'mcpServers',
    userFiles: ({ home }) => [`${home}/.lmstudio/mcp.json`],
    projectFiles: [],
    fileName: /\/\.lmstudio\/mcp\.json$/,
    variables: [],
    entry: (spec) => usualEntry(spec),
    installLink: ({ name }, entry) => `lmstudio://add_mcp?${query({ name, config: base64Of(entry) })}`,
  },
];

/** Also stands for any file or text whose client cannot be told, so it reads every spelling that is unmistakable. */
export const GENERIC: ClientFormat = {
  id: 'generic',
  syntax: 'json',
  root: 'mcpServers',
  userFiles: () => [],
  projectFiles: [],
  variables: ['${workspaceFolder}', '${UPPER:-default}', '${env:X}', '${input:x}', '{env:X}', '${{ secrets.X }}'],
  expandsTilde: true,
  entry: (spec) => ({
    ...usualEntry(spec, { cwd: spec.cwd }, { type: spec.transport }),
    disabled: spec.disabled || undefined,
  }),
};
