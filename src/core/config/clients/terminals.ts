import type { ServerSpec } from '#shared/server.ts';
import type { PlainTable } from '../syntax/value.ts';
import { addWords, flags, query, unlessEmpty, usualEntry, withoutCharacters, type ClientFormat } from './format.ts';

// Codex and Goose name variables in keys of their own. In a spec, those read as `${env:X}`.
const WHOLE = /^\$\{env:([^{}]+)\}$/;
const BEARER = /^Bearer \$\{env:([^{}]+)\}$/;
const isPassed = (key: string, text: string): boolean => WHOLE.exec(text)?.[1] === key;

function splitEnv({ env }: ServerSpec): { values?: PlainTable; names?: string[] } {
  const entries = Object.entries(env);
  return {
    values: unlessEmpty(Object.fromEntries(entries.filter((entry) => !isPassed(...entry)))),
    names: unlessEmpty(entries.filter((entry) => isPassed(...entry)).map(([key]) => key)),
  };
}

const bearerVariable = (key: string, text: string): string | undefined =>
  /^authorization$/i.test(key) ? BEARER.exec(text)?.[1] : undefined;

function codexEntry(spec: ServerSpec): PlainTable {
  const { values, names } = splitEnv(spec);
  const headers = Object.entries(spec.headers);
  const byName = headers.flatMap(([key, text]) => (WHOLE.test(text) ? [[key, text.replace(WHOLE, '$1')]] : []));
  const byValue = headers.filter(([key, text]) => !WHOLE.test(text) && !bearerVariable(key, text));
  const remote = {
    headers: undefined,
    bearer_token_env_var: headers.map((header) => bearerVariable(...header)).find(Boolean),
    http_headers: unlessEmpty(Object.fromEntries(byValue)),
    env_http_headers: unlessEmpty(Object.fromEntries(byName)),
  };
  const entry = usualEntry(spec, { env: values, env_vars: names, cwd: spec.cwd }, remote);
  return { ...entry, enabled: spec.disabled ? false : undefined };
}

function gooseEntry(spec: ServerSpec): PlainTable {
  const { values, names } = splitEnv(spec);
  const common = { name: spec.name, enabled: !spec.disabled, type: 'stdio' };
  if (spec.transport === 'stdio') {
    return { ...common, cmd: spec.command, args: spec.args, envs: values, env_keys: names, cwd: spec.cwd };
  }
  // Goose fills `${X}` only from the variables that the entry names.
  const used = [...[spec.url, ...Object.values(spec.headers)].join().matchAll(/\$\{(\w+)\}/g)].map(
    ([, name = '']) => name,
  );
  const env_keys = unlessEmpty([...new Set(used)].filter((name) => !values || !Object.hasOwn(values, name)));
  return {
    ...common,
    type: 'streamable_http',
    uri: spec.url,
    headers: unlessEmpty(spec.headers),
    envs: values,
    env_keys,
  };
}

export const TERMINALS: ClientFormat[] = [
  {
    id: 'claude-code',
    syntax: 'json',
    root: 'mcpServers',
    userFiles: ({ env, home }) => [`${env.CLAUDE_CONFIG_DIR || home}/.claude.json`],
    projectFiles: ['.mcp.json'],
    fileName: /\/\.claude\.json$/,
    variables: ['${X:-default}'],
    entry: (spec) => ({ ...usualEntry(spec), type: spec.transport }),
    objection: (entry, { url, transport }) =>
      url && !entry.has('type')
        ? {
            code: 'type-missing',
            message: 'Claude Code takes an entry with no "type" for a local command.',
            fix: `Add "type": "${transport}".`,
          }
        : undefined,
    addCommand: (spec) => [
      'claude',
      'mcp',
      'add',
      '--scope',
      'user',
      ...addWords(spec, withoutCharacters(spec.name, /[^\w-]+/g)),
    ],
  },
  {
    id: 'copilot-cli',
    syntax: 'json',
    root: 'mcpServers',
    userFiles: ({ env, home }) => [`${env.COPILOT_HOME || `${home}/.copilot`}/mcp-config.json`],
    projectFiles: ['.github/mcp.json'],
    fileName: /\/\.copilot\/mcp-config\.json$/,
    variables: ['${X:-default}'],
    entry: (spec) => ({ ...usualEntry(spec, { cwd: spec.cwd }), type: spec.transport, tools: ['*'] }),
    addCommand: (spec) =>
      spec.cwd ? { cannotCarry: 'a working folder' } : ['copilot', 'mcp', 'add', ...addWords(spec)],
  },
  {
    id: 'codex',
    syntax: 'toml',
    root: 'mcp_servers',
    userFiles: ({ env, home }) => [`${env.CODEX_HOME || `${home}/.codex`}/config.toml`],
    projectFiles: ['.codex/config.toml'],
    variables: ['${env:X}'],
    variablesIn(field, key, text) {
      const byName =
        field === 'env' ? isPassed(key, text) : field === 'headers' && (WHOLE.test(text) || bearerVariable(key, text));
      return byName ? ['${env:X}'] : [];
    },
    passesByName: true,
    lacks: ['sse'],
    badNameCharacters: /[^\w:@/.-]+/g,
    entry: codexEntry,
    addCommand(spec, { cwd, env_vars, http_headers, env_http_headers, bearer_token_env_var: bearer }) {
      if (cwd || env_vars) return { cannotCarry: cwd ? 'a working folder' : 'a variable passed by name' };
      if (http_headers ?? env_http_headers) return { cannotCarry: 'a header' };
      const remote = [
        spec.name,
        '--url',
        spec.url ?? '',
        ...(bearer ? ['--bearer-token-env-var', bearer as string] : []),
      ];
      return ['codex', 'mcp', 'add', ...(spec.url ? remote : addWords(spec))];
    },
  },
  {
    id: 'gemini-cli',
    syntax: 'json',
    root: 'mcpServers',
    userFiles: ({ home }) => [`${home}/.gemini/settings.json`],
    projectFiles: ['.gemini/settings.json'],
    variables: ['${X:-default}', '$X'],
    variablesIn: (field, _key, _text, platform) =>
      platform === 'win32' && field === 'env' ? ['${X:-default}', '$X', '%X%'] : ['${X:-default}', '$X'],
    entry: (spec) => usualEntry(spec, { cwd: spec.cwd }, { type: spec.transport }),
    alsoReads: ['httpUrl'],
    addCommand({ name, transport, command, args, env, cwd, url, headers }) {
      if (cwd) return { cannotCarry: 'a working folder' };
      // Version 0.72 cuts a value at its first `=`, and respells an argument that looks like a number.
      if (Object.values(env).some((value) => value.includes('='))) return { cannotCarry: 'a value with "=" in it' };
      if (
        args.some(
          (arg) => /^-?(?:0x|0?\.|[1-9])/i.test(arg) && !Number.isNaN(Number(arg)) && String(Number(arg)) !== arg,
        )
      ) {
        return { cannotCarry: 'a number such as 2.10 as it is written' };
      }
      const rest = url
        ? ['--transport', transport, name, url, ...flags('--header', headers, ': ')]
        : [name, command ?? '', ...flags('--env', env, '='), '--', ...args];
      return ['gemini', 'mcp', 'add', '--scope', 'user', ...rest];
    },
  },
  {
    id: 'goose',
    syntax: 'yaml',
    root: 'extensions',
    userFiles: ({ platform, app, xdg }) => [
      `${platform === 'win32' ? `${app}/Block/goose/config` : `${xdg}/goose`}/config.yaml`,
    ],
    projectFiles: [],
    fileName: /\/goose\/(?:config\/)?config\.yaml$/,
    variables: ['${env:X}'],
    variablesIn(field, key, text) {
      if (field === 'url' || field === 'headers') return ['${X}', '$X'];
      return field === 'env' && isPassed(key, text) ? ['${env:X}'] : [];
    },
    passesByName: true,
    lacks: ['sse'],
    entry: gooseEntry,
    alsoReads: ['env'],
    installLink({ name, command, args, env, cwd, url, headers }) {
      if (cwd || unlessEmpty({ ...env, ...headers }))
        return { cannotCarry: 'a variable, a header or a working folder' };
      if (!url && !/^(?:npx|uvx|docker|jbang)$/.test(command ?? '')) {
        return { cannotCarry: 'a command other than npx, uvx, docker or jbang' };
      }
      const target = query(url ? { url, type: 'streamable_http' } : { cmd: command ?? '', arg: args });
      return `goose://extension?${target}&${query({ id: name, name, description: name, timeout: '300' })}`;
    },
  },
  {
    id: 'opencode',
    syntax: 'json',
    root: 'mcp',
    preamble: { $schema: 'https://opencode.ai/config.json' },
    userFiles: ({ xdg }) => [`${xdg}/opencode/opencode.json`, `${xdg}/opencode/opencode.jsonc`],
    projectFiles: ['opencode.json', 'opencode.jsonc'],
    fileName: /\/\.config\/opencode\/opencode\.jsonc?$/,
    variables: ['{env:X}', '{file:x}'],
    entry: (spec) => ({
      ...(spec.transport === 'stdio'
        ? {
            type: 'local',
            command: [spec.command ?? '', ...spec.args],
            environment: unlessEmpty(spec.env),
            cwd: spec.cwd,
          }
        : usualEntry(spec, {}, { type: 'remote' })),
      enabled: !spec.disabled,
    }),
  },
  {
    id: 'warp',
    syntax: 'json',
    root: 'mcpServers',
    userFiles: ({ home }) => [`${home}/.warp/.mcp.json`],
    projectFiles: ['.warp/.mcp.json'],
    variables: [],
    entry: (spec) => usualEntry(spec, { working_directory: spec.cwd }),
  },
];
