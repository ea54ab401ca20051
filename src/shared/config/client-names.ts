const NAMES = {
  'claude-desktop': 'Claude Desktop',
  'claude-code': 'Claude Code',
  cursor: 'Cursor',
  windsurf: 'Windsurf',
  devin: 'Devin Desktop',
  vscode: 'VS Code',
  'copilot-cli': 'Copilot CLI',
  cline: 'Cline',
  continue: 'Continue',
  zed: 'Zed',
  codex: 'Codex',
  'gemini-cli': 'Gemini CLI',
  goose: 'Goose',
  opencode: 'opencode',
  kiro: 'Kiro',
  jetbrains: 'JetBrains',
  'lm-studio': 'LM Studio',
  warp: 'Warp',
  generic: 'Generic',
} as const;

export type ClientId = keyof typeof NAMES;
export const CLIENT_IDS = Object.keys(NAMES) as ClientId[];

export function isClientId(id: string): id is ClientId {
  return Object.hasOwn(NAMES, id);
}

export function clientName(id: string): string {
  return isClientId(id) ? NAMES[id] : id;
}
