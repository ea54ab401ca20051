import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { joinCommandLine, specFromCommandLine, specFromUrl, splitCommandLine } from './command-line.ts';

const words = fc.array(fc.string({ unit: fc.constantFrom(...'aC:. \t\n\'"\\$`!*~#=^;&é') }), {
  minLength: 1,
  maxLength: 5,
});

test.each([
  ['C:\\Program Files (x86)\\nodejs\\npx.cmd -y a.exe', ['C:\\Program Files (x86)\\nodejs\\npx.cmd', '-y', 'a.exe']],
  ['C:\\bin\\run.exe sub\\b.bat', ['C:\\bin\\run.exe', 'sub\\b.bat']],
  ['node C:\\new\\a.js \\\\host\\share .\\b', ['node', 'C:\\new\\a.js', '\\\\host\\share', '.\\b']],
  ['x "D:\\a b\\" D:\\c\\ --d="E:\\f g"', ['x', 'D:\\a b\\', 'D:\\c\\', '--d=E:\\f g']],
  ['x my\\ file "say \\"hi\\"" \'\' a"b c"d', ['x', 'my file', 'say "hi"', '', 'ab cd']],
  ['x \\\n  $HOME * `\r\n y', ['x', '$HOME', '*', 'y']],
])('splits %j', (line, expected) => {
  expect(splitCommandLine(line)).toEqual(expected);
});

test('joining and splitting give back the words', () => {
  fc.assert(
    fc.property(words, (list) => void expect(splitCommandLine(joinCommandLine(list, 'posix'))).toEqual(list)),
    { numRuns: 2000 },
  );
});

test.skipIf(process.platform === 'win32')('a real shell reads the joined words as they were', () => {
  const list = fc.sample(words, 200).flat();
  const output = execFileSync('sh', ['-c', joinCommandLine(['printf', '%s\\0', ...list], 'posix')], {
    encoding: 'utf8',
  });
  expect(output.split('\0').slice(0, -1)).toEqual(list);
});

test('quotes for PowerShell and cmd.exe', () => {
  const list = ['C:\\a b\\x.exe', '@scope/p', '$v', 'say "a&b"', '50%', 'D:\\a b\\'];
  expect(joinCommandLine(list, 'powershell')).toBe(`& 'C:\\a b\\x.exe' '@scope/p' '$v' 'say "a&b"' '50%' 'D:\\a b\\'`);
  expect(joinCommandLine(list, 'cmd')).toBe('"C:\\a b\\x.exe" @scope/p "$v" "say ""a&b""" "50"^%"" "D:\\a b\\\\"');
});

test.each([
  ['npx -y @modelcontextprotocol/server-memory@1.2', 'memory'],
  ['npx @playwright/mcp@latest', 'playwright'],
  ['node /srv/tides/dist/index.js', 'tides'],
  ['docker run -i --rm -e TOKEN ghcr.io/acme/acme-mcp-server:v1', 'acme'],
  ['uv --directory /srv run weather.py', 'weather'],
  ['node', 'node'],
])('%s is named %s', (line, name) => {
  expect(specFromCommandLine(line).name).toBe(name);
});

test('refuses a line with no program, and a URL that is not http', () => {
  expect(() => specFromCommandLine('A=b ')).toThrow('names no program');
  expect(() => specFromCommandLine('cd tides && node a.js')).toThrow('no shell runs');
  expect(() => specFromUrl('ftp://a.invalid')).toThrow('not an http');
});
