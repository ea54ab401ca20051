import type { ClientId } from '#shared/config/client-names.ts';

interface LinkKind {
  start: RegExp;
  client: ClientId;
  /** The entry as JSON text. */
  entry(query: URLSearchParams, rawQuery: string): string;
}

function fromBase64(query: URLSearchParams): string {
  // A `+` that the link's author left unescaped arrives as a space.
  const text = Buffer.from(query.get('config')?.replaceAll(' ', '+') ?? '', 'base64').toString();
  return text.startsWith('%') ? decodeURIComponent(text) : text;
}

function gooseEntry(query: URLSearchParams): string {
  // Goose's links name each variable and describe it, for the user to fill in.
  const env_keys = query.getAll('env').map((pair) => pair.split('=')[0]);
  return JSON.stringify({ cmd: query.get('cmd'), args: query.getAll('arg'), uri: query.get('url'), env_keys });
}

const fromConfig = (query: URLSearchParams): string => query.get('config') ?? '';

const LINKS: LinkKind[] = [
  {
    start: /^(?:cursor:\/\/[^/]+\/mcp\/install|https:\/\/(?:www\.)?cursor\.com\/(?:[\w-]+\/)?install-mcp)\?/,
    client: 'cursor',
    entry: fromBase64,
  },
  {
    start: /^vscode(?:-insiders)?:(?:\/\/)?mcp\/install\?/,
    client: 'vscode',
    entry: (_query, raw) => decodeURIComponent(raw),
  },
  { start: /^https:\/\/(?:insiders\.)?vscode\.dev\/redirect\/mcp\/install\?/, client: 'vscode', entry: fromConfig },
  { start: /^https:\/\/kiro\.dev\/launch\/mcp\/add\?/, client: 'kiro', entry: fromConfig },
  { start: /^lmstudio:\/\/add_mcp\?/, client: 'lm-studio', entry: fromBase64 },
  { start: /^goose:\/\/extension\?/, client: 'goose', entry: gooseEntry },
];

/** Undefined when the text is no install link. Throws a URIError when one is cut short. */
export function readInstallLink(text: string): { client: ClientId; name: string | null; entry: string } | undefined {
  const link = text.replaceAll('&amp;', '&');
  const rawQuery = link.slice(link.indexOf('?') + 1);
  const query = new URLSearchParams(rawQuery);
  if (/^https:\/\/(?:insiders\.)?vscode\.dev\/redirect\?/.test(link)) return readInstallLink(query.get('url') ?? '');
  const kind = LINKS.find(({ start }) => start.test(link));
  if (!kind) return undefined;
  const inputs = query.get('inputs');
  const entry = kind.entry(query, rawQuery).replace(/^\s*\{/, (brace) => (inputs ? `{"inputs":${inputs},` : brace));
  return { client: kind.client, name: query.get('name'), entry };
}
