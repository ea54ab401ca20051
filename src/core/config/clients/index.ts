import type { Dialect } from '../variables.ts';

const ANY: Dialect = [
  '${workspaceFolder}',
  '${UPPER:-default}',
  '${env:X}',
  '${input:x}',
  '{env:X}',
  '${{ secrets.X }}',
];

export function clientFormat(id: string | undefined): { variables: Dialect; expandsTilde: boolean } {
  return { variables: id === 'claude-desktop' ? [] : ANY, expandsTilde: true };
}

export function identifyFile(file: string | null): { client?: string; projectDir: string | null } {
  const project = /^(.*)[\\/]\.(vscode|cursor)[\\/][^\\/]+$/.exec(file ?? '');
  return { client: project?.[2], projectDir: project?.[1] ?? null };
}
