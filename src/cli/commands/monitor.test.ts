import { spawn, spawnSync } from 'node:child_process';
import { on, once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stateFile } from '#core/doctor/fixtures/patients.ts';
import { findPromtool } from '#core/doctor/monitor/fixtures/promtool.ts';
import { serve } from '../../../e2e/support/http.ts';
import { ROOT, sonde, testServer, commandLine, scratchFolder } from '../../../e2e/support/servers.ts';

const fleet = (sound = 'sound') =>
  stateFile({
    mcpServers: { [sound]: testServer('patient'), sick: testServer('patient', '--ail', 'refuses-handshake') },
  });

test('prints each alert once, and posts it to a webhook that fails at first', async () => {
  const posted = [];
  const hook = await serve((_, response, body) =>
    response.writeHead(posted.push(JSON.parse(body)) === 1 ? 503 : 204).end(),
  );
  const run = await sonde([
    'monitor',
    '--config',
    fleet(),
    '--every',
    '100ms',
    '--rounds',
    '3',
    '--webhook',
    `${hook.origin}/hook`,
  ]);
  hook.stop();
  const alert = JSON.parse(run.stdout);
  expect([run.status, alert]).toEqual([1, expect.objectContaining({ event: 'down', server: 'sick', score: 0 })]);
  expect(posted).toEqual([alert, alert]);
  expect(run.stderr.match(/sound up, score 100/g)).toHaveLength(3);
});

test('the same command line in another folder is another server', async () => {
  for (const name of ['first', 'second']) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'tools.json'), JSON.stringify([{ name, inputSchema: { type: 'object' } }]));
    const server = commandLine(testServer('raw', '--tools-file', 'tools.json'));
    expect(await sonde(['monitor', '--server', server, '--rounds', '1'], { cwd })).toMatchObject({
      status: 0,
      stdout: '',
    });
  }
});

test.each([
  ['--every', 'soon'],
  ['--webhook', 'file:///hook'],
  ['--metrics', '70000'],
])('%s %s is wrong usage', async (...flags) => {
  expect((await sonde(['monitor', '--config', fleet(), ...flags])).status).toBe(2);
});

test(
  'serves metrics on loopback that promtool accepts, with the example rules',
  { timeout: 180_000 },
  async ({ skip }) => {
    const args = ['monitor', '--config', fleet('a "b"'), '--every', '5m', '--metrics', '0'];
    const child = spawn(process.execPath, [join(ROOT, 'bin/sonde.mjs'), ...args]);
    let log = '';
    for await (const [chunk] of on(child.stderr, 'data'))
      if (/ up, /.test((log += chunk)) && / down: /.test(log)) break;
    const [url] = /http:\/\/127\.0\.0\.1:\d+\/metrics/.exec(log);
    const text = await (await fetch(url)).text();
    const [rebound] = await once(get(url, { headers: { host: 'example.com' } }), 'response');
    child.kill('SIGINT');
    await once(child, 'exit');
    expect(rebound.statusCode).toBe(403);
    expect(text).toContain('sonde_score{server="a \\"b\\""} 100\n');
    expect(text).toContain('sonde_up{server="sick"} 0\n');
    expect(text).toContain('sonde_alerts_total{server="sick",event="down"} 1\n');

    const promtool = findPromtool() ?? skip('promtool is not on the PATH');
    const check = (input, ...words) => spawnSync(promtool, words, { input, cwd: ROOT, encoding: 'utf8' });
    expect(check(text, 'check', 'metrics')).toMatchObject({ status: 0 });
    expect(check('', 'check', 'rules', 'docs/examples/prometheus-alerts.yml')).toMatchObject({ status: 0 });
    expect(check('', 'test', 'rules', 'src/core/doctor/monitor/fixtures/alert-rules-test.yml')).toMatchObject({
      status: 0,
    });
  },
);
