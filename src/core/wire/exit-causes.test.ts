import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { scratchFolder } from '../../../e2e/support/servers.ts';
import { Connection } from '../connection/connection.ts';
import { exitCause } from './exit-causes.ts';

test.each([
  ['other.js', '', /^There is no file .*other\.js\. .* starts from /],
  ['s.mjs', 'import "no-such-package"', /^The package "no-such-package" is not installed/],
  ['s.cjs', 'require("no-such-package")', /^The package "no-such-package" is not installed/],
  ['s.cjs', 'require("./tools")', /^It requires \.\/tools, which does not exist/],
  ['s.mjs', 'import "./tools"', /needs its "\.js" ending/],
  ['s.cjs', 'import fs from "fs"', /^Node read it as CommonJS/],
  // On Windows, Node names the whole path.
  [
    's.cjs',
    'require("fs").readFileSync("data/notes.json")',
    /^It could not find (data\/notes\.json from its working|.*\\data\\notes)/,
  ],
  ['s.cjs', 'throw new Error("NOTES_KEY is required")', /^It asks for NOTES_KEY, which it was not given\. Add/],
  ['s.cjs', 'throw new Error("Out of tea")', /^Its last output usually names the cause/],
  ['s.cjs', '', /^It ended without an error.* connects to a stdio transport/],
])('%s with `%s` is explained', async (file, source, fix) => {
  const cwd = scratchFolder();
  if (file.startsWith('s.')) writeFileSync(join(cwd, file), source);
  const spec = serverSpec({ name: 's', command: process.execPath, args: [file], cwd });
  await expect(Connection.open(spec)).rejects.toMatchObject({
    problem: { code: 'exited-early', fix: expect.stringMatching(fix) },
  });
});

const LAUNCH = { cwd: '/srv', env: { TEAM_ID: 'T1' }, hostEnv: { SHELL_KEY: 'k' } };

test.each([
  ["KeyError: 'API_TOKEN'", /^It asks for API_TOKEN,/],
  ['Please set BOT_TOKEN and TEAM_ID environment variables', /^It asks for BOT_TOKEN, which/],
  ['SHELL_KEY is not set', /does not pass on your shell's SHELL_KEY\. .*--env SHELL_KEY=VALUE/],
  ["ModuleNotFoundError: No module named 'mcp'", /^This Python has no module "mcp"/],
  ["python3: can't open file '/srv/s.py': [Errno 2] No such file or directory", /^There is no file \/srv\/s\.py/],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'C:\\a.db'", /^It could not find C:\\a\.db\. Check/],
  ['TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for /s.ts', /cannot run TypeScript/],
  ['/srv/s.js: 1: import: not found', /#! line/],
  ['npm error code E404', /^npm has no such package/],
  ['docker: Cannot connect to the Docker daemon at unix:///var/run/docker.sock.', /^Docker is not running/],
  ['Error: listen EADDRINUSE: address already in use :::3000', /port that it listens on is taken/],
])('%s', (output, cause) => {
  expect(exitCause(output, LAUNCH)).toMatch(cause);
});

test.each([
  'TEAM_ID is required',
  'Warning: LOG_LEVEL is not set',
  'LOG_LEVEL is info\nA name is required',
  '[ERR_MISSING_ARGS]: a name is required',
])('no variable is blamed for %j', (output) => expect(exitCause(output, LAUNCH)).toBeUndefined());
