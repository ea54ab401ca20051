import type { Document, SyntaxId } from './value.ts';

export const PARSERS: Record<SyntaxId, () => Promise<{ parse(text: string): Document }>> = {
  json: () => import('./json.ts'),
  toml: () => import('./toml.ts'),
  yaml: () => import('./yaml.ts'),
};

/** By the file's extension, or else by how the text starts. */
export function syntaxOf(text: string, file?: string | null): SyntaxId {
  if (/\.toml$/i.test(file ?? '')) return 'toml';
  if (/\.ya?ml$/i.test(file ?? '')) return 'yaml';
  if (/\.json[c5]?$/i.test(file ?? '')) return 'json';
  const first = /^[ \t]*([^\s#].*)/m.exec(text)?.[1]?.slice(0, 500) ?? '';
  if (/^\[\[?[\w"' .@/-]+\]|^[\w.-]+\s*=/.test(first)) return 'toml';
  return /^[{["/]/.test(first) ? 'json' : 'yaml';
}
