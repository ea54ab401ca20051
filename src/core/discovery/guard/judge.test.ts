import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { judgeLaunch } from './judge.ts';

const specOf = (line, fields = {}) => {
  const [command, ...args] = line.split(' ');
  return serverSpec({ name: 'x', command, args, ...fields });
};
const judge = (line, fields = {}, permissions = {}) =>
  judgeLaunch(specOf(line, fields), {
    allowedCommands: [],
    saved: [],
    isOnPath: (name) => ['rm', 'mcp-server-git'].includes(name),
    ...permissions,
  });

test.each([
  'node server.js -e production -p 3000',
  'node --enable-source-maps --import tsx server.ts',
  'C:\\nodejs\\Node.EXE server.js',
  '/home/me/app/.venv/bin/python3.12 -u -m my_server -c config.toml',
  'python code.py',
  'npx -y @scope/server@1.2.3 --port 1',
  'npx.cmd -y -p some-package some-bin',
  'npx tsx server.ts',
  'uvx --from some-package some-bin',
  'uv --directory /app run server.py',
  'uv run python -m server',
  'uv run -m server',
  'uvx mcp-server-git',
  'npx -y @acme/ssh@1.0.0',
  'pnpm dlx some-package',
  'deno run -A npm:some-package',
  'bun run server.ts',
  'java -jar server.jar',
  'docker run -i --rm -e TOKEN mcp/time',
])('allows %s', (line) => {
  expect(judge(line)).toEqual({});
});

test.each([
  ['bash -c x', /shell/],
  ['C:\\Windows\\System32\\CMD.exe /c npx x', /shell/],
  ['/usr/bin/env node server.js', /shell/],
  ['node -e 1', /"node -e" runs/],
  ['node -pe 1', /runs or loads code/],
  ['node --eval=1', /runs or loads code/],
  ['node --title x -e 1', /runs or loads code/],
  ['node --import data:text/javascript,1 server.js', /runs or loads code/],
  ['node', /no script/],
  ['node -', /not from a file/],
  ['python -uc 1', /runs or loads code/],
  ['python -m timeit 1', /runs or loads code/],
  ['npx -c x', /runs or loads code/],
  ['npx -y node@22 -e 1', /runs or loads code/],
  ['npx -p x sh', /shell/],
  ['uv run python -c 1', /runs or loads code/],
  ['uv run -m timeit 1', /runs or loads code/],
  ['deno eval 1', /runs or loads code/],
  ['deno run data:text/javascript,1', /not from a file/],
  ['bun -e 1', /runs or loads code/],
  ['docker run -i alpine sh', /shell/],
  ['ruby -e 1', /runs or loads code/],
])('refuses %s, whatever the user allowed', (line, reason) => {
  const permissions = { allowedCommands: [line.split(' ')[0]], saved: [specOf(line)] };
  expect(judge(line, {}, permissions).refusal?.message).toMatch(reason);
});

test.each([
  ['/opt/server --stdio', '/opt/server'],
  ['uv run rm x', 'rm'],
  ['npm install x', 'npm'],
  ['node --env-file=.env server.js', 'node'],
  ['docker run -v /data:/data image', 'docker'],
])('runs %s only with leave, and then warns', (line, program) => {
  expect(judge(line).refusal?.fix).toContain(`--allow-command ${program} `);
  expect(judge(line, {}, { allowedCommands: [program] }).warning).toMatch(/--allow-command/);
  expect(judge(line, {}, { saved: [specOf(line)] }).warning).toMatch(/saved/);
  expect(judge(`${line} more`, {}, { saved: [specOf(line)] }).refusal).toBeDefined();
});

test('leave for a name does not cover another file of that name', () => {
  expect(judge('/tmp/server', {}, { allowedCommands: ['server'] }).refusal).toBeDefined();
});

test.each([
  'NODE_OPTIONS',
  'node_options',
  'LD_PRELOAD',
  'NODE_OPTIONS=--x',
  'npm_config_node_options',
  'PATH',
  'PYTHONPATH',
])('refuses the variable %s', (name) => {
  expect(judge('node server.js', { env: { [name]: 'x' } }).refusal?.message).toContain(name.split('=')[0]);
});

test('ordinary variables pass, and a saved entry may set a search path', () => {
  expect(judge('node server.js', { env: { NODE_ENV: 'test', PYTHONUNBUFFERED: '1', API_KEY: 'x' } })).toEqual({});
  const env = { PYTHONPATH: 'src' };
  expect(judge('python a.py', { env }, { saved: [specOf('python a.py', { env })] }).warning).toMatch(/PYTHONPATH/);
});
