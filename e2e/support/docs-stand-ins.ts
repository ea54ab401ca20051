// Local stand-ins for the files, programs and URLs that the docs' commands name.
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { exportJWK, generateKeyPair } from 'jose';
import { onTestFinished } from 'vitest';
import { forThisTest } from './connect.ts';
import { sendJson, serve } from './http.ts';
import { REGISTERED, startProtectedServer } from './oauth-server.ts';
import { sampleRegistry } from './registry.ts';
import { modernHandler } from './remote-servers.ts';
import { commandLine, homeEnv, ROOT, scratchFolder } from './servers.ts';
import { codeBlocks, readPage } from './docs.ts';

const importOf = (path: string) => `import(${JSON.stringify(pathToFileURL(join(ROOT, path)).href)});`;

/** Runs a package that is installed in the checkout, and can fetch none. */
const NPX = `#!/usr/bin/env node
const [name, ...args] = process.argv.slice(process.argv[2] === '-y' ? 3 : 2);
process.argv.splice(2, Infinity, ...args);
import(${JSON.stringify(pathToFileURL(join(ROOT, 'node_modules/')).href)} + name.replace(/(?<=.)@.*/, '') + '/dist/index.js');`;

async function files(): Promise<Record<string, string>> {
  const servers = { tides: { command: 'node', args: ['${workspaceFolder}/server.js'] } };
  const config = JSON.stringify({ mcpServers: { tides: { command: 'node', args: ['server.js'] } } });
  const snapshot = JSON.stringify({
    version: 1,
    server: {},
    tools: [],
    resources: [],
    resourceTemplates: [],
    prompts: [],
  });
  return {
    'bin/npx': NPX,
    'bin/npx.cmd': '@node "%~dp0npx" %*',
    'server.js': importOf('e2e/servers/modern.mjs'),
    'e2e/servers/harbour.mjs': importOf('e2e/servers/harbour.mjs'),
    'mcp.json': config,
    '.mcp.json': config,
    '.cursor/mcp.json': JSON.stringify({ mcpServers: servers }),
    '.vscode/mcp.json': JSON.stringify({ servers }),
    'catalog.json': snapshot,
    'old.json': snapshot,
    'new.json': snapshot,
    'memory.sonde.json': codeBlocks('docs/collections.md', 'json')[0] ?? '',
    'session.jsonl': readPage('src/core/capture/fixtures/version-1.jsonl'),
    'policy.json': readPage('docs/examples/discovery-policy.json'),
    'keys.json': JSON.stringify({ keys: [await exportJWK((await generateKeyPair('ES256')).publicKey)] }),
  };
}

function site() {
  const mcp = modernHandler();
  const document = { name: 'tides', version: '2.0.0', transport: { type: 'streamable-http', endpoint: '/mcp' } };
  return serve((request, response, body) => {
    if (request.url === '/mcp') return mcp(request, response, body);
    if (request.url === '/.well-known/mcp.json') return sendJson(response, document);
    response.writeHead(request.url === '/hook' ? 204 : 404).end();
  });
}

/** What makes a verb end by itself, ask nothing and take a free port. */
const UNATTENDED: Record<string, string[]> = {
  monitor: ['--rounds', '1'],
  publish: ['--port', '0'],
  'registry start': ['--yes'],
};

/** A scratch project and home with servers on loopback. `localize` points a command's words at them. */
export async function standIns() {
  const [cwd, home] = [scratchFolder(), scratchFolder()];
  for (const [name, text] of Object.entries(await files())) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text, { mode: 0o700 });
  }
  const open = await forThisTest(site());
  const guarded = await forThisTest(startProtectedServer());
  const registry = await sampleRegistry(home);
  onTestFinished(() => void registry.close());
  const env = {
    ...homeEnv(home),
    PATH: [join(cwd, 'bin'), process.env.PATH].join(delimiter),
    BROWSER: commandLine({ command: process.execPath, args: ['-e', 'fetch(process.argv[1])'] }),
    SONDE_REGISTRY_URL: registry.url,
    // Any program that ignores its arguments will do for the window, which has tests of its own.
    SONDE_APP: 'true',
    DISPLAY: ':none',
    DISCOVERY_TOKEN: 'a-token-for-the-docs',
  };
  const values: Record<string, string> = {
    ID: REGISTERED.clientId,
    SECRET: REGISTERED.clientSecret,
    'folder=/srv/notes': `folder=${cwd}`,
    '9464': '0',
  };

  function localize(words: string[]): string[] {
    const signsIn = words.some((word) => ['login', 'logout', '--grant'].includes(word));
    const { origin } = new URL((signsIn ? guarded : open).url);
    const local = words.map(
      (word) => values[word] ?? word.replace(/^https:\/\/(?:mcp\.)?example\.com(?=\/|$)/, origin),
    );
    const url = local[local.indexOf('--url') + 1];
    const remote = local.find(
      (word) => (/https?:\/\//i.test(word) || (local.includes('--url') && word === url)) && !word.startsWith(origin),
    );
    if (remote) throw new Error(`${remote} has no stand-in. In the docs, use https://example.com.`);
    return [...local, ...(UNATTENDED[words[0] ?? ''] ?? UNATTENDED[words.slice(0, 2).join(' ')] ?? [])];
  }

  return { cwd, env, localize };
}
