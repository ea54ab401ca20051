// Reading, exporting and installing configs, small and large, through the command and the window.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { App } from '../../e2e/support/app.ts';
import { ROOT } from '../../e2e/support/servers.ts';
import { repeat, type Row, timed } from '../measure.ts';
import { timeToPaint } from '../page-timing.ts';
import { withApp } from '../with-app.ts';

const ROUNDS = 3;

function servers(count: number): Record<string, object> {
  const entry = (at: number): object => ({
    command: 'npx',
    args: ['-y', `pkg-${at}`],
    env: { API_KEY: `secret-value-${at}` },
  });
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`server-${at}`, entry(at)]));
}

/** About 40 MB, nearly all of it prompt history. */
function claudeJson(): object {
  const history = Array.from({ length: 100 }, (_, at) => ({
    display: `fix "thing" ${at} in\n${'this file '.repeat(9)}`,
    pastedContents: {},
  }));
  const project = (at: number): object => ({
    history,
    mcpServers: at % 100 ? {} : { [`local-${at}`]: { command: 'node' } },
  });
  return {
    mcpServers: {},
    projects: Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`/srv/p${at}`, project(at)])),
  };
}

async function commandRows(app: App): Promise<Row[]> {
  const node = (...args: string[]): Promise<number> =>
    timed(() => execFileSync(process.execPath, args, { env: { ...process.env, ...app.env }, stdio: 'ignore' }));
  const row = async (work: string, file: string, args: (round: number) => string[]): Promise<Row> => ({
    work,
    samples: await repeat(ROUNDS, (round) => node(join(ROOT, 'bin/sonde.mjs'), ...args(round))),
    floor: await repeat(ROUNDS, () => node('-e', 'JSON.parse(fs.readFileSync(process.argv[1], "utf8"))', file)),
  });
  const small = app.write('small.json', { mcpServers: servers(10) });
  const many = app.write('many.json', { mcpServers: servers(5000) });
  const large = app.write('.claude.json', claudeJson());
  const install = (client: string) => (round: number) => [
    'export',
    '--server',
    `new-${round}`,
    '--client',
    client,
    '--write',
  ];
  return [
    await row('sonde list, 10 servers', small, () => ['list', small]),
    await row('sonde list, 5,000 servers', many, () => ['list', many]),
    await row('sonde list, a 40 MB ~/.claude.json', large, () => ['list', large]),
    await row('sonde export, 10 servers', small, () => ['export', '--config', small, '--client', 'codex']),
    await row('sonde export --write, a small file', small, install('cursor')),
    await row('sonde export --write, a 40 MB ~/.claude.json', large, install('claude-code')),
  ];
}

async function windowRows(app: App): Promise<Row[]> {
  const page = await app.launchWith(servers(200));
  const opening = async (work: string, button: string, selector: string, text?: string): Promise<Row> => ({
    work,
    samples: await repeat(ROUNDS, async () => {
      const { ms } = await timeToPaint(page, { selector, text }, () => app.button(button).click());
      await page.keyboard.press('Escape');
      return ms;
    }),
  });
  const large = app.write('.claude.json', claudeJson());
  const rows = [
    await opening('Copy config to its preview, among 200 servers', 'Copy config', '[aria-label=Preview]'),
    await opening('Find my servers, with a 40 MB ~/.claude.json', 'Find my servers', '[aria-label="Config files"]'),
  ];
  const { ms, stallMs } = await timeToPaint(page, { selector: 'nav', text: 'local-1900' }, () => app.drop(large));
  return [
    ...rows,
    {
      work: 'Drop a 40 MB ~/.claude.json to its servers shown',
      samples: [ms],
      note: `longest stall ${Math.round(stallMs)} ms`,
    },
  ];
}

export async function suite(): Promise<Row[]> {
  return [...(await withApp(commandRows)), ...(await withApp(windowRows))];
}
