import { expect, test } from 'vitest';
import { scratchHome } from '#core/config/fixtures/scratch.ts';
import { sonde, testServer } from '../../e2e/support/servers.ts';

const home = scratchHome();
const config = (mcpServers, rest = {}) => ['--config', home('mcp.json', JSON.stringify({ mcpServers, ...rest }))];
const exported = async (...flags) => JSON.parse((await sonde(['export', '--client', 'generic', ...flags])).stdout);

test('an entry that cannot be read fails a probe, and is named with its fault', async () => {
  const target = config({ typo: { comand: 'node' }, sound: testServer('patient') });
  const [probe, named, other] = await Promise.all([
    sonde(['probe', ...target, '--json']),
    sonde(['call', 'tide', ...target, '--name', 'typo']),
    exported(...target),
  ]);
  const fault = 'Server "typo" has neither a command nor a URL.';
  expect([probe.status, JSON.parse(probe.stdout)]).toMatchObject([
    1,
    [{ serverName: 'typo', score: 0, findings: [{ message: fault }] }, { score: 100 }],
  ]);
  expect(JSON.parse(probe.stdout)[0].configs).toEqual({});
  expect(named).toMatchObject({ status: 2, stderr: expect.stringContaining(`error: ${fault}`) });
  expect(Object.keys(other.mcpServers)).toEqual(['sound']);
});

test('a value that one server asks for reaches no other', async () => {
  const target = config({ asks: { command: 'a', args: ['${input:pin}'] }, other: { command: 'b' } });
  const { mcpServers } = await exported(...target, '--env', 'pin=1234', '--env', 'DEBUG=1');
  expect([mcpServers.asks.env, mcpServers.other.env]).toEqual([{ pin: '1234', DEBUG: '1' }, { DEBUG: '1' }]);
});

test('a credential in --header is not sent to several sites', async () => {
  const target = config({ a: { url: 'https://a.invalid/mcp' }, b: { url: 'https://b.invalid/mcp' } });
  const [refused, plain] = await Promise.all([
    sonde(['export', '--client', 'generic', ...target, '--header', 'Authorization: Bearer for-a-only']),
    exported(...target, '--header', 'X-Trace: 1'),
  ]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('2 different sites') });
  expect(plain.mcpServers.b.headers).toEqual({ 'X-Trace': '1' });
});

test("of one name in several projects, the current project's is taken", async () => {
  home('a/file', '');
  const projects = Object.fromEntries(
    ['a', 'b'].map((name) => [home(name), { mcpServers: { s: { command: `in-${name}` } } }]),
  );
  const call = (cwd) => sonde(['call', 'echo', ...config({}, { projects }), '--name', 's'], { cwd });
  expect((await call(home('a'))).stderr).toContain('"in-a"');
  expect((await call(home(''))).stderr).toContain(`the one that you mean: ${home('a')}, ${home('b')}`);
});
