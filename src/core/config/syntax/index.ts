import type { Document, Editor, SyntaxId } from './value.ts';

export const PARSERS: Record<SyntaxId, () => Promise<{ parse(text: string): Document }>> = {
  json: () => import('./json.ts'),
  toml: () => import('./toml.ts'),
  yaml: () => import('./yaml.ts'),
};

export const EDITORS: Record<SyntaxId, () => Promise<Editor>> = {
  json: async () => (await import('./json-editor.ts')).jsonEditor,
  toml: async () => (await import('./toml-editor.ts')).tomlEditor,
  yaml: async () => (await import('./yaml-editor.ts')).yamlEditor,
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
