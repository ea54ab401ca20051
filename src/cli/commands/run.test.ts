import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Environments } from '#core/collections/environments.ts';
import { dataPath } from '#core/paths.ts';
import { SecretStore } from '#core/secrets/store.ts';
import { serve } from '../../../e2e/support/http.ts';
import {
  commandLine,
  npmServer,
  ROOT,
  scratchFolder,
  sonde,
  startHttpServer,
  testServer,
} from '../../../e2e/support/servers.ts';

function collection(requests: object[], rest: object = { servers: { raw: testServer('raw') } }) {
  const path = join(scratchFolder(), 'a.sonde.json');
  writeFileSync(path, JSON.stringify({ version: 1, ...rest, requests }));
  return path;
}
const sent = (value: string, text: string) => ({
  tool: 'mirror',
  arguments: { value },
  expect: [{ path: '$.content[0].text', contains: `"value":${text}}` }],
});

test('runs calls, reads and prompts against a real server, with a captured value', async () => {
  const path = collection(
    [
      {
        tool: 'get-structured-content',
        arguments: { location: 'Chicago' },
        expect: ['fitsOutputSchema'],
        capture: { heat: '$.structuredContent.temperature' },
      },
      {
        tool: 'get-sum',
        arguments: { a: '{{heat}}', b: '{{b}}' },
        expect: [{ path: '$.content[0].text', matches: 'of {{heat}} and 2 is' }],
      },
      {
        prompt: 'args-prompt',
        arguments: { city: '{{b}}' },
        expect: [{ path: '$.messages[0].content.text', contains: '2' }],
      },
      { resource: 'demo://resource/dynamic/text/{{b}}' },
      { name: 'refused', resource: 'demo://none', expect: ['error'] },
    ],
    { servers: { everything: npmServer('everything') }, variables: { b: 1 }, environments: { ci: { b: 2 } } },
  );
  expect(await sonde(['run', path, '--environment', 'ci'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('5 passed, 0 failed'),
  });
});

test('a failure shows a diff, a missing variable is named, and the rest still runs', async () => {
  const path = collection([
    {
      name: 'differs',
      tool: 'echo',
      arguments: { message: 'new\u001b' },
      expect: [{ path: '$.content', equals: [{ type: 'text', text: 'old' }] }],
    },
    { name: 'unsent', tool: 'echo', arguments: { message: '{{nobody}}' } },
    sent('{{id}}', '9007199254740993'),
  ]);
  const { status, stdout } = await sonde(['run', path, '--var', 'id=9007199254740993']);
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /FAIL {2}differs[^]*- +"text": "old"\n +\+ +"text": "ECHO:new\\u001b"[^]*FAIL {2}unsent\n +\{\{nobody\}\} has no value[^]*pass {2}mirror/,
  );
  const junit = await sonde(['run', path, '--var', 'id=9007199254740993', '--junit']);
  expect(junit).toMatchObject({ status: 1, stdout: expect.stringMatching(/^<\?xml[^]*tests="3" failures="2"/) });
});

test("secrets come from the process or the app's environment, and are never printed or stored in it", async () => {
  const path = collection([
    {
      tool: 'echo',
      arguments: { message: '${secret:PIN} {{plain}} {{hidden}}' },
      expect: [{ path: '$.content[0].text', equals: '' }],
    },
  ]);
  const environments = new Environments();
  const variables = [
    { name: 'plain', valueText: '"open"' },
    { name: 'hidden', valueText: '"second-value"', secret: true },
  ];
  await environments.save({ active: 'local', environments: [{ name: 'local', variables }] });
  const run = await sonde(['run', path], { env: { PIN: 'first-value' } });
  const unset = await sonde(['run', path, '--no-environment']);
  environments.choose(null);
  expect(run).toMatchObject({
    stdout: expect.stringContaining('"ECHO:${secret:PIN} open ${secret:hidden}"'),
    stderr: 'Environment: local\n',
  });
  expect(unset.stdout).toContain('${secret:PIN}, {{plain}}, {{hidden}} have no value');
  expect(readFileSync(dataPath('environments.json'), 'utf8')).not.toContain('second-value');
});

test('a variable can be the URL, and a target stands in for the server', async () => {
  const server = await startHttpServer('modern', '--http');
  const path = collection([{ tool: 'echo', arguments: { message: 'a' } }], {
    servers: { remote: { url: '{{base}}' } },
  });
  const runs = [
    await sonde(['run', path, '--var', `base=${server.url}`]),
    await sonde(['run', path]),
    await sonde(['run', path, '--server', commandLine(testServer('raw'))]),
  ];
  server.stop();
  expect(runs.map(({ status }) => status)).toEqual([0, 1, 0]);
  expect(runs[1].stdout).toContain('{{base}} has no value');
});

test("flags adjust the collection's own server", async () => {
  const http = await serve((_request, response) => response.writeHead(500).end());
  const path = collection([{ tool: 'echo' }], { servers: { remote: { url: http.url } } });
  await sonde(['run', path, '--client-name', 'old-client', '--header', 'X-Trace: 1']);
  http.stop();
  expect(http.requests[0]).toMatchObject({
    headers: { 'x-trace': '1' },
    body: expect.stringContaining('"old-client"'),
  });
});

test('a server that does not start fails its requests, with its own words', async () => {
  const { status, stdout } = await sonde([
    'run',
    collection([{ tool: 'echo' }], { servers: { raw: testServer('raw', '--fault', 'exit') } }),
  ]);
  expect([status, stdout]).toEqual([1, expect.stringContaining('LEDGER_PATH is not set')]);
});

test('a crash is no expected error, and does not fail the requests after it', async () => {
  const path = collection([
    { tool: 'crash', expect: ['error'] },
    { tool: 'echo', arguments: { message: 'a' } },
  ]);
  const { results } = JSON.parse((await sonde(['run', path, '--json'])).stdout);
  expect(results.map(({ passed }) => passed)).toEqual([false, true]);
});

test('the example in the manual passes', async () => {
  const [, example] = /```json\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/collections.md'), 'utf8'));
  const { requests, ...rest } = JSON.parse(example);
  Object.assign(rest.servers.memory, npmServer('memory'));
  const path = collection(requests, rest);
  expect(await sonde(['run', path])).toMatchObject({ status: 0 });
  expect(await sonde(['run', path, '--environment', 'ci', '--junit'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('tests="3" failures="0"'),
  });
  expect(readdirSync(dirname(path))).toEqual(['a.sonde.json', 'ci.jsonl', 'local.jsonl']);
});

test('unusable input exits with 2', async () => {
  const runs = [['nowhere.json'], [collection([])], [collection([{ tool: 'echo' }]), '--environment', 'none']].map(
    (args) => sonde(['run', ...args]),
  );
  expect(
    (await Promise.all(runs)).map(({ status, stderr }) => [
      status,
      /does not exist|no requests|no environment/.test(stderr),
    ]),
  ).toEqual([
    [2, true],
    [2, true],
    [2, true],
  ]);
});

test("an environment's secret that the app sealed can be exported", async () => {
  const inApp = new SecretStore({ keychain: { encrypt: async (text) => btoa(text) }, place: async () => 'keychain' });
  const variables = [{ name: 'PIN', valueText: '"sealed-value"', secret: true }];
  await new Environments(inApp).save({ active: null, environments: [{ name: 'sealed', variables }] });
  const run = ['run', collection([sent('{{PIN}}', '"exported-value"')]), '--environment', 'sealed'];
  expect(await sonde(run)).toMatchObject({ status: 1, stderr: expect.stringContaining('OS keychain') });
  expect(await sonde(run, { env: { PIN: 'exported-value' } })).toMatchObject({ status: 0 });
});
