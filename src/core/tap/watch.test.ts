import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/servers.ts';
import { withTap } from '#shared/tap-entry.ts';
import { planEntryUpdate } from '../config/entry-update.ts';
import { applyChange } from '../config/file-change.ts';
import { readConfigFile } from '../config/read.ts';
import { planWatch } from './watch.ts';

const APP = {
  command: '/Applications/My Sonde.app/Contents/MacOS/Sonde',
  args: ['/app.asar/bin/sonde.mjs'],
  env: { ELECTRON_RUN_AS_NODE: '1' },
};
const comments = (file: string) => readFileSync(file, 'utf8').match(/(?<=^|\s)(?:#|\/\/) .*/gm);

test.each([
  'bom-crlf-unicode-paths.json',
  'claude-code-projects.json',
  'codex-config.toml',
  'command-line-in-command.json',
  'comments-trailing-commas.json',
  'continue-config.yaml',
  'goose-config.yaml',
  'opencode.json',
  'vscode-inputs.json',
  'zed-settings.json',
])('in %s, the tap goes into one entry and comes out again', async (name) => {
  const file = join(scratchFolder(), name);
  copyFileSync(join(import.meta.dirname, '../config/fixtures', name), file);
  const read = async () => (await readConfigFile(file)).servers;
  const essentials = (servers) => servers.map((spec) => ({ ...spec, origin: spec.origin.path }));
  const [before, commentsBefore] = [await read(), comments(file)];
  const index = before.findIndex(({ transport }) => transport === 'stdio');
  const wrapped = withTap(before[index], APP, '/data');
  applyChange(await planEntryUpdate(wrapped));
  expect(essentials(await read())).toEqual(essentials(before.with(index, wrapped)));
  applyChange(await planWatch(wrapped, false));
  expect(essentials(await read())).toEqual(essentials(before));
  expect(comments(file)).toEqual(commentsBefore);
});

test.each([
  [
    'mcp.json',
    '{"mcpServers": {"a": {\r\n "command": "node",\r\n "args": [\r\n  "a.js", // ours\r\n  "-v"\r\n ],\r\n "env": {\r\n  "A": "1"\r\n }\r\n}}}',
  ],
  ['config.toml', `[mcp_servers.a]\ncommand = "node"\nargs = ['C:\\a.js'] # ours\nenv = { A = "1" }\n`],
  [
    'config.yaml',
    'mcpServers:\n  - name: a\n    command: node\n    args:\n      - a.js # ours\n      - -v\n    env:\n      A: b\n',
  ],
  ...['"env": {"A": "b"}', '"env": { "A": "b" }', '"cwd": "/srv"'].map((rest) => [
    'one-line.json',
    `{\n  "mcpServers": {\n    "s": {"command": "tides", "args": ["--fast"], ${rest}}\n  }\n}\n`,
  ]),
])('%s is as it was, to the byte (%#)', async (name, text) => {
  const file = join(scratchFolder(), name);
  writeFileSync(file, text);
  const wrapped = withTap((await readConfigFile(file)).servers[0], APP, '/data');
  applyChange(await planEntryUpdate(wrapped));
  expect(readFileSync(file, 'utf8')).toContain('sonde.mjs');
  applyChange(await planWatch(wrapped, false));
  expect(readFileSync(file, 'utf8')).toBe(text);
});
