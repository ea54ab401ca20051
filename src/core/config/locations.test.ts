import { expect, test } from 'vitest';
import { CLIENT_IDS } from '#shared/config/client-names.ts';
import { serverSpec } from '#shared/server.ts';
import { CLIENT_FORMATS, clientFormat } from './clients/index.ts';
import { applyChange } from './file-change.ts';
import { findConfigs } from './find.ts';
import { scratchHome } from './fixtures/scratch.ts';
import { planInstall } from './install.ts';
import { identifyFile, placesOf, userFilesOf } from './locations.ts';

const home = scratchHome();
const PLACES = [
  placesOf('linux', {}, '/h'),
  placesOf('darwin', {}, '/h'),
  placesOf('win32', { APPDATA: 'D:\\R' }, 'C:\\h'),
];

test.each([
  [
    'vscode',
    '/h/.config/Code/User/mcp.json',
    '/h/Library/Application Support/Code/User/mcp.json',
    'D:\\R\\Code\\User\\mcp.json',
  ],
  ['zed', '/h/.config/zed/settings.json', '/h/.config/zed/settings.json', 'D:\\R\\Zed\\settings.json'],
  ['goose', '/h/.config/goose/config.yaml', '/h/.config/goose/config.yaml', 'D:\\R\\Block\\goose\\config\\config.yaml'],
  ['devin', '/h/.config/devin/mcp_config.json', '/h/.config/devin/mcp_config.json', 'D:\\R\\devin\\mcp_config.json'],
  ['cursor', '/h/.cursor/mcp.json', '/h/.cursor/mcp.json', 'C:\\h\\.cursor\\mcp.json'],
])('%s is looked for by each OS', (client, ...files) => {
  expect(PLACES.map((places) => userFilesOf(clientFormat(client), places)[0])).toEqual(files);
});

test.each(PLACES)("on $platform, every client's user file is known by its path", (places) => {
  for (const format of CLIENT_FORMATS) {
    for (const file of userFilesOf(format, places))
      expect(identifyFile(file, places)).toEqual({ client: format.id, projectDir: null });
  }
  expect(identifyFile('C:\\p\\.warp\\.mcp.json', places)).toEqual({ client: 'warp', projectDir: 'C:\\p' });
});

test("finds every client's servers and a project's, and a broken file hides no other", async () => {
  const server = serverSpec({ name: 'a', command: 'x' });
  const clients = CLIENT_IDS.filter((id) => id !== 'generic');
  for (const client of clients) applyChange(await planInstall([server], client));
  for (const client of ['claude-code', 'continue'])
    applyChange(await planInstall([server], client, { projectDir: home('p') }));
  home('p/.cursor/mcp.json', '{');
  home('p/.zed/settings.json', '{"theme": "no servers"}');
  const found = await findConfigs(home('p'));
  expect(found.map(({ client, servers, problems }) => [client, servers.length, problems.length])).toEqual([
    ...clients.map((client) => [client, 1, 0]),
    ['claude-code', 1, 0],
    ['cursor', 0, 1],
    ['continue', 1, 0],
  ]);
  expect(found.at(-1).servers[0].origin.projectDir).toBe(home('p'));
});
