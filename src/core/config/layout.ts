import type { ClientId } from '#shared/config/client-names.ts';
import { looksLikeEntry } from './entry.ts';
import { textOf, textsOf, valueAt, type KeyPath, type Table, type Value } from './syntax/value.ts';

export interface FoundEntry {
  name: string | undefined;
  path: KeyPath;
  value: Value;
  projectDir?: string;
  /** Switched off by a list outside the entry. */
  disabled?: boolean;
}

/** Where clients keep their servers, and whose file that suggests when its name does not tell. */
const ROOTS: [KeyPath, ClientId][] = [
  [['mcpServers'], 'generic'],
  [['servers'], 'vscode'],
  [['mcp', 'servers'], 'vscode'],
  [['customizations', 'vscode', 'mcp', 'servers'], 'vscode'],
  [['settings', 'mcp', 'servers'], 'vscode'],
  [['context_servers'], 'zed'],
  [['mcp_servers'], 'codex'],
  [['extensions'], 'goose'],
  [['mcp'], 'opencode'],
];
export const ROOT_KEYS = '"mcpServers", "servers", "mcp", "context_servers", "mcp_servers" and "extensions"';

/** Goose's own extensions, which are not servers that another program could reach. */
const BUILT_IN = /^(?:builtin|platform|frontend|inline_python)$/;

function entriesAt(root: Value, path: KeyPath): FoundEntry[] {
  const holder = valueAt(root, ...path);
  const entries: FoundEntry[] = Array.isArray(holder)
    ? holder.map((value, at) => ({
        name: textOf(valueAt(value, 'name') ?? valueAt(value, 'uses')),
        path: [...path, at],
        value,
      }))
    : [...(holder instanceof Map ? holder : [])].map(([name, value]) => ({ name, path: [...path, name], value }));
  return entries.filter(({ name, value }) => {
    const isComment = typeof value === 'string' && /^(?:\/\/|_|\$|#)/.test(name ?? '');
    return !isComment && !BUILT_IN.test(textOf(valueAt(value, 'type')) ?? '');
  });
}

/** Keys such as `servers` and `extensions` mean other things in other files, so their contents must agree. */
function holdsServers(root: Value, path: KeyPath): boolean {
  const holder = valueAt(root, ...path);
  if (/mcp_?servers|context_servers/i.test(String(path[0]))) return holder instanceof Map || Array.isArray(holder);
  if (!(holder instanceof Map) || typeof holder.get('type') === 'string') return false;
  const entries = entriesAt(root, path);
  return entries.length === 0 || entries.some(({ value }) => looksLikeEntry(value) || valueAt(value, 'args'));
}

function projectEntries(root: Table): FoundEntry[] {
  const projects = root.get('projects');
  return [...(projects instanceof Map ? projects : [])].flatMap(([projectDir, project]) => {
    const off = textsOf(valueAt(project, 'disabledMcpServers'));
    return entriesAt(root, ['projects', projectDir, 'mcpServers']).map((entry) => {
      return { ...entry, projectDir, disabled: off.includes(entry.name ?? '') };
    });
  });
}

/** Undefined when the document is no MCP config at all. */
export function findEntries(root: Value | undefined): { client: ClientId; entries: FoundEntry[] } | undefined {
  if (!root) return undefined;
  const roots = ROOTS.filter(([path]) => holdsServers(root, path));
  const inProjects = root instanceof Map ? projectEntries(root) : [];
  if (roots.length > 0 || inProjects.length > 0) {
    const excluded = textsOf(valueAt(root, 'mcp', 'excluded'));
    const entries = roots
      .flatMap(([path]) => entriesAt(root, path))
      .map((entry) => ({ ...entry, disabled: excluded.includes(entry.name ?? '') }));
    const byShape = Array.isArray(valueAt(root, 'mcpServers')) ? 'continue' : (roots[0]?.[1] ?? 'generic');
    return { client: inProjects.length > 0 ? 'claude-code' : byShape, entries: [...entries, ...inProjects] };
  }
  if (looksLikeEntry(root))
    return { client: 'generic', entries: [{ name: textOf(valueAt(root, 'name')), path: [], value: root }] };
  // With no wrapper, the objects and lists must all be entries: package.json has a "repository" with a "url".
  const loose = entriesAt(root, []).filter(({ name }) => name !== '$schema');
  const isFragment =
    loose.every(({ value }) => value instanceof Map) && loose.some(({ value }) => looksLikeEntry(value));
  return isFragment ? { client: 'generic', entries: loose } : undefined;
}
