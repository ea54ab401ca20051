import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from '@playwright/test';
import envPaths from 'env-paths';
import which from 'which';
import { ensurePrograms } from '../../scripts/system-packages.ts';
import { outputOf, settle, type Subject, timeClick, treeMemoryMiB } from './subject.ts';

const PACKAGE = '@modelcontextprotocol/inspector';
const VERSION = '2.19.0';
/** Outside the project, so that it is never one of its dependencies. */
const FOLDER = join(envPaths('sonde-bench', { suffix: '' }).cache, `inspector-${VERSION}`);
const SWITCH = '.mantine-Switch-track';

export interface Peer {
  /** The Node 24 that the Inspector needs. */
  node: string;
  launcher: string;
  browser: string;
}

export function installInspector(): Peer {
  mkdirSync(FOLDER, { recursive: true });
  const node = Number.parseInt(process.versions.node) >= 24 ? process.execPath : join(FOLDER, 'node/bin/node');
  if (!existsSync(node))
    execFileSync('micromamba', ['create', '-y', '-q', '-p', join(FOLDER, 'node'), '-c', 'conda-forge', 'nodejs=24'], {
      stdio: ['ignore', 2, 2],
    });
  const installed = join(FOLDER, 'node_modules', PACKAGE);
  if (!existsSync(installed)) {
    writeFileSync(join(FOLDER, 'package.json'), '{}');
    execFileSync('npm', ['install', '--loglevel=error', `${PACKAGE}@${VERSION}`], {
      cwd: FOLDER,
      stdio: ['ignore', 2, 2],
    });
  }
  ensurePrograms({ chromium: 'chromium' });
  const { bin } = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8')) as { bin: Record<string, string> };
  return { node, launcher: join(installed, bin['mcp-inspector'] ?? ''), browser: which.sync('chromium') };
}

export function inspectorEnv({ node }: Peer, home: string): NodeJS.ProcessEnv {
  const PATH = dirname(node) + delimiter + process.env.PATH;
  return {
    PATH,
    HOME: home,
    HOST: '127.0.0.1',
    MCP_AUTO_OPEN_ENABLED: 'false',
    MCP_INSPECTOR_SECRET_STORE: 'memory',
    NO_COLOR: '1',
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  server.close();
  return port;
}

/** Its browser is already open when the clock starts, as a user's would be. */
export async function openInspector(peer: Peer, config: string, home: string): Promise<Subject> {
  const browserServer = await chromium.launchServer({
    host: '127.0.0.1',
    executablePath: peer.browser,
    env: { PATH: process.env.PATH, HOME: home },
    args: ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-first-run'],
  });
  const page = await (
    await chromium.connect(browserServer.wsEndpoint())
  ).newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(60_000);
  await page.addInitScript(`window.usableAt = new Promise((resolve) => {
    const look = () => (document.querySelector('${SWITCH}') ? resolve(performance.timeOrigin + performance.now()) : requestAnimationFrame(look));
    look();
  })`);
  await settle();
  const emptyBrowserMiB = treeMemoryMiB(browserServer.process().pid);
  const port = await freePort();
  const started = performance.timeOrigin + performance.now();
  const env = {
    ...inspectorEnv(peer, home),
    CLIENT_PORT: String(port),
    MCP_SANDBOX_PORT: '0',
    MCP_APP_ORIGIN_PORT: '0',
  };
  const backend = spawn(peer.node, [peer.launcher, '--web', '--config', config], { env });
  await page.goto(await outputOf(backend, new RegExp(`http://127\\.0\\.0\\.1:${port}\\S*(?=\\s)`)), {
    waitUntil: 'commit',
  });
  const launchMs = (await page.evaluate<number>('window.usableAt')) - started;
  await settle();
  return {
    page,
    launchMs,
    filter: page.locator('input[placeholder^="Search tools"]'),
    memoryMiB: () => treeMemoryMiB(backend.pid) + treeMemoryMiB(browserServer.process().pid) - emptyBrowserMiB,
    connect: (text) => timeClick(page.locator(SWITCH).first(), { text, via: 'input[type=radio][value="Tools"]' }),
    async choose(tool, fields) {
      await page.locator(`button p:text-is("${tool}")`).first().click();
      for (const [name, text] of Object.entries(fields)) await page.getByLabel(name, { exact: true }).fill(text);
      await settle();
    },
    run: (text) => timeClick(page.locator('button:has-text("Execute Tool")'), { text }),
    async close() {
      // Its server ends with its stdin.
      backend.kill('SIGKILL');
      await browserServer.kill();
    },
  };
}
