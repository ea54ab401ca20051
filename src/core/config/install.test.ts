import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { CLIENT_FORMATS } from './clients/index.ts';
import { planEntryUpdate } from './entry-update.ts';
import { exportConfig } from './export.ts';
import { applyChange, undoChange } from './file-change.ts';
import { anyServer } from './fixtures/arbitraries.ts';
import { scratchHome } from './fixtures/scratch.ts';
import { planInstall } from './install.ts';
import { parseConfig, readConfigFile } from './read.ts';

const home = scratchHome();
const tides = serverSpec({ name: 'tides', command: 'npx', args: ['-y', 'tides'], env: { UNITS: 'm' } });
const sample = (name) => readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8');
const bare = ({ origin: _origin, ...spec }) => JSON.stringify(spec);

async function installed(name, text, client, servers = [tides]) {
  return (await planInstall(servers, client, { file: home(name, text) })).bytes.toString();
}

/** Files as people keep them. An entry that Sonde adds must land at the ‹› mark, give or take a comma at ‸. */
function layouts({ syntax, root, isList }) {
  const old = '"zz-old": {"command":"old" ,  "extra":[1.0,2]}';
  if (syntax === 'json') {
    return [
      `// top\n{\n\t"n": 1.50,\n\t"${root}": {\n\t\t${old}‸ // mine‹›\n\t},\n\t"z": "\\u00e9"\n}`,
      `{\n    "${root}": {\n        ${old},\n        /* "gone": {} */‹›\n    },\n}\n`,
      `{"big":9007199254740993,"${root}":{${old}‹›}}`,
      `{\n  "${root}": {‹›},\n  "after": []\n}\n`,
      `{\n  "theme": "dark"‸‹›\n}\n`,
    ];
  }
  if (syntax === 'toml') {
    return [
      `model = 'x' # mine\n\n[${root}.zz-old]\n  command   = "old"\n\n[${root}.zz-old.env]\nA = '1' # a‹›\n\n# about b\n[b]\nc = 0x1F\n`,
      `${root} = { zz-old = { command = "old" }‹› }\n`,
      `[${root}]\nzz-old.command = "old"‹›`,
      `# only a comment‹›\n`,
    ];
  }
  const entry = isList ? ['- name: zz-old', '  command:   old # mine'] : ['zz-old:', '    cmd:   old # mine'];
  return [
    `# top\nn: 04\n${root}:\n    ${entry.join('\n    ')}‹›\n\n# about z\nz: [a,   'b']\n`,
    `${root}: ${isList ? '[{name: zz-old, command: old}‹›]' : '{zz-old: {cmd: old}‹›}'}\n`,
    `${root}: # none yet‹›\nz: 1\n`,
    `text: |\n  kept\n  as is‹›\n`,
  ];
}

describe.each(CLIENT_FORMATS)('$id', (format) => {
  test('several servers go in at once', async () => {
    for (const layout of layouts(format)) {
      const file = `config.${format.syntax}`;
      const text = await installed(
        file,
        layout.replace(/[‸‹›]/g, ''),
        format.id,
        ['a', 'b', 'c'].map((name) => ({ ...tides, name })),
      );
      const { servers } = await parseConfig(text, { file, client: format.id });
      expect(servers.slice(-3)).toMatchObject(['a', 'b', 'c'].map((name) => ({ ...tides, name })));
    }
  });

  test('adding and then replacing an entry changes no byte outside it', () =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...layouts(format)),
        fc.constantFrom('\n', '\r\n'),
        anyServer,
        anyServer,
        async (layout, eol, first, second) => {
          const marked = layout.replaceAll('\n', eol);
          const [head, tail] = marked.replace('‸', ',').split('‹›');
          let text = marked.replace(/[‸‹›]/g, '');
          for (const server of [first, { ...second, name: first.name }]) {
            text = await installed(`config.${format.syntax}`, text, format.id, [server]);
            expect(text.slice(0, head.length)).toBe(head);
            expect(text.slice(text.length - tail.length)).toBe(tail);
            if (eol === '\r\n' && layout.includes('\n')) expect(text).not.toMatch(/(?<!\r)\n/);
            const read = async (config) =>
              (await parseConfig(config, { file: `x.${format.syntax}`, client: format.id })).servers;
            const [wanted] = await read((await exportConfig([server], format.id)).text);
            const found = (await read(text)).filter(({ name }) => name !== 'zz-old');
            expect(found.map((spec) => JSON.parse(bare(spec)))).toEqual([JSON.parse(bare(wanted))]);
          }
        },
      ),
      { numRuns: 60 },
    ));
});

test('a new entry follows the indentation, and a comment stays beside its own entry', async () => {
  expect(await installed('a.json', '{\n\t"mcpServers": {\n\t\t"a": { "command": "a" } // mine\n\t}\n}', 'cursor')).toBe(
    '{\n\t"mcpServers": {\n\t\t"a": { "command": "a" }, // mine\n\t\t"tides": {\n\t\t\t"command": "npx",\n\t\t\t"args": ["-y", "tides"],\n\t\t\t"env": {\n\t\t\t\t"UNITS": "m"\n\t\t\t}\n\t\t}\n\t}\n}',
  );
});

test('replacing an entry keeps its unknown keys and comments', async () => {
  const entry = (pkg, env) =>
    `{"mcpServers": {\n "tides": {\n  "timeout": 6.0, // slow\n  "command": "npx",\n  "args": ["-y", /* pkg */ "${pkg}"],\n  "env": {"UNITS": "${env}"}\n }\n}}`;
  expect(await installed('a.json', entry('old', 'ft'), 'cline')).toBe(entry('tides', 'm'));
  const toml = sample('codex-config.toml');
  const loom = serverSpec({
    name: 'loom',
    command: 'node',
    args: ['/loom.js', '--colour', '#20a0c0'],
    env: { A: 'b' },
  });
  expect(await installed('a.toml', toml, 'codex', [loom])).toBe(
    toml.replace('"loom.js"', '"/loom.js"').replace(/LOOM_P.*/, 'A = "b"'),
  );
});

test('VS Code gets the inputs that an entry uses, once', async () => {
  const { servers } = await parseConfig(sample('vscode-inputs.json'));
  const text = await installed('a.json', '{"inputs": [{"id": "other"}], "servers": {}}', 'vscode', servers);
  expect(JSON.parse(text).inputs).toEqual([
    { id: 'other' },
    { type: 'promptString', id: 'tide-key', description: 'Tide service key', password: true },
  ]);
});

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s stays so', async (_, encode) => {
  const text = '{"é": 1, "mcpServers": {}}';
  const { bytes } = await planInstall([tides], 'cursor', { file: home('a.json', encode(text)) });
  expect(bytes).toEqual(encode(await installed('b.json', text, 'cursor')));
});

test.skipIf(process.platform === 'win32')(
  'a write goes through a symlink, keeps the mode, keeps a backup, and can be undone',
  async () => {
    const real = home('dotfiles/mcp.json', '{"mcpServers": {}}');
    chmodSync(real, 0o664);
    symlinkSync(real, home('link.json'));
    const { id, backup } = applyChange(await planInstall([tides], 'cursor', { file: home('link.json') }));
    expect(lstatSync(home('link.json')).isSymbolicLink()).toBe(true);
    expect([statSync(real).mode & 0o777, statSync(backup).mode & 0o777]).toEqual([0o664, 0o600]);
    expect((await readConfigFile(real)).servers).toMatchObject([tides]);
    expect(readdirSync(home('dotfiles'))).toEqual(['mcp.json']);
    expect((await planInstall([tides], 'cursor', { file: real })).diff).toBe('');
    undoChange({ id });
    expect(readFileSync(real, 'utf8')).toBe('{"mcpServers": {}}');
    expect(() => undoChange({ id })).toThrow('no such change');
  },
);

test("by default it goes to the client's own file, which undo removes if it was new", async () => {
  const { file } = applyChange(await planInstall([tides], 'codex'));
  expect(file).toBe(home('.codex/config.toml'));
  expect((await planInstall([tides], 'vscode', { projectDir: home('p') })).file).toBe(home('p/.vscode/mcp.json'));
  undoChange();
  expect(existsSync(file)).toBe(false);
});

test('it refuses a file that is broken, of another shape, read-only, or changed since it was read', async () => {
  await expect(installed('a.json', sample('missing-comma.json'), 'cursor')).rejects.toThrow('line 7');
  await expect(installed('a.json', '{"mcpServers": ["x"]}', 'cursor')).rejects.toThrow('does not keep its servers');
  await expect(installed('a.toml', '', 'cursor')).rejects.toThrow('reads JSON');
  await expect(installed('a.yaml', 'extensions:\n  tides: &t {cmd: a}\n  other: *t\n', 'goose')).rejects.toThrow(
    'anchor',
  );
  const file = home('a.json', '{}');
  const change = await planInstall([tides], 'cursor', { file });
  chmodSync(file, 0o444);
  expect(() => applyChange(change)).toThrow('read-only');
  chmodSync(file, 0o644);
  writeFileSync(file, '{ }');
  expect(() => applyChange(change)).toThrow('has changed since');
  expect(readFileSync(file, 'utf8')).toBe('{ }');
  applyChange(await planInstall([tides], 'cursor', { file }));
  rmSync(applyChange(await planInstall([{ ...tides, name: 'b' }], 'cursor', { file })).backup);
  expect(() => undoChange()).toThrow('is gone from');
  writeFileSync(file, '{"later": 1}');
  expect(() => undoChange()).toThrow('undoing would lose that');
});

test("the diff hides this server's secrets and its neighbours'", async () => {
  const file = home('a.json', '{"mcpServers": {\n"a": {"command": "a", "args": ["--token", "neighbour-secret"]}\n}}');
  const { diff, secrets } = await planInstall([{ ...tides, env: { API_KEY: 'my-own-secret' } }], 'cursor', { file });
  expect(secrets).toEqual(['API_KEY']);
  expect(diff).toMatch(/^@@ -1,3 \+1,10 @@/);
  expect(diff).not.toMatch(/neighbour-secret|my-own-secret/);
});

test('a stored change log opens', () => {
  home('sonde-data/backups/changes.json', sample('stored/changes-version-1.json'));
  expect(() => undoChange({ id: '5f1c09ab' })).toThrow('/home/user/.cursor/mcp.json has changed');
});

describe('updating an entry where it lies', () => {
  const readable = Object.entries<any>(JSON.parse(sample('expected.json'))).filter(([, { error }]) => !error);

  test.each(readable.map(([name]) => name))('%s: each entry can be changed, renamed and changed back', async (name) => {
    const file = home(name, sample(name));
    const original = (await readConfigFile(file)).servers;
    for (const [at, server] of original.entries()) {
      const change = server.url
        ? { url: 'https://new.example.invalid/mcp', headers: { ...server.headers, N: '1' } }
        : { command: 'sonde', args: ['tap', '--', server.command, ...server.args] };
      const isRenamable = server.origin.path.length > 0 && server.name !== 'lighthouse';
      const changed = { ...server, ...change, ...(isRenamable && { name: 'new name' }) };
      applyChange(await planEntryUpdate(changed, server));
      const now = (await readConfigFile(file)).servers;
      expect(now.map(bare)).toEqual(
        original.with(at, isRenamable ? changed : { ...changed, name: now[at].name }).map(bare),
      );
      applyChange(await planEntryUpdate({ ...server, origin: now[at].origin }));
      expect((await readConfigFile(file)).servers.map(bare)).toEqual(original.map(bare));
    }
  });

  test('it refuses what the client cannot express, and an entry that has changed', async () => {
    const file = home('claude_desktop_config.json', '{"mcpServers": {"a": {"command": "a"}, "b": {"command": "b"}}}');
    const [server] = (await readConfigFile(file)).servers;
    await expect(planEntryUpdate({ ...server, cwd: '/srv' })).rejects.toThrow('cannot express this change of cwd');
    await expect(
      planEntryUpdate({ ...server, transport: 'http', command: null, url: 'https://a.invalid' }),
    ).rejects.toThrow('cannot express');
    await expect(planEntryUpdate({ ...server, name: 'b' })).rejects.toThrow('already has');
    await expect(planEntryUpdate(server, { ...server, args: ['x'] })).rejects.toThrow('has changed');
  });
});

test("a large ~/.claude.json keeps its history and its projects' servers", async () => {
  const history = Array.from({ length: 20_000 }, (_, at) => ({
    display: `a "prompt" } that is number ${at}, and long enough`,
  }));
  const project = { history, mcpServers: { local: { command: 'x', args: [1.5] } }, disabledMcpServers: ['local'] };
  const before = { mcpServers: {}, projects: { '/p': project } };
  const { bytes, diff } = await planInstall([tides], 'claude-code', {
    file: home('.claude.json', JSON.stringify(before)),
  });
  expect(JSON.parse(bytes.toString()).projects).toEqual(before.projects);
  expect(diff.length).toBeLessThan(10_000);
  const { servers } = await parseConfig(bytes.toString());
  expect(servers).toMatchObject([
    { name: 'tides' },
    { name: 'local', args: ['1.5'], disabled: true, origin: { projectDir: '/p' } },
  ]);
});
