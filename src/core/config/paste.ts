import type { ClientId } from '#shared/config/client-names.ts';
import { specFromUrl, specFromWords, splitCommandLine } from '#shared/config/command-line.ts';
import { InputError } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { readAddCommand } from './add-commands.ts';
import { readInstallLink } from './install-links.ts';
import { parseConfig, type ParsedConfig } from './read.ts';
import { mapValues } from './resolve.ts';

const MAX_LINES = 1000;
const CONFIG_START = /^(?:[{[]|\/[/*]|---$|["“'][^"”'\n]*["”']\s*:(?![\\/])|(?:- )?[\w.-]+:(?:\s|$)|[\w.-]+ +=)/;
const VARIABLE_URL = /^\{\{[^{}\s]+\}\}(?:\/\S*)?$/;
const URL_LINE =
  /^(?:https?:\/\/|(?:localhost|[\d.]+|\[::1\]):\d|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?\/(?:\S+\/)?(?:mcp|sse)\/?$)\S*$/i;

function only(spec: ServerSpec): ParsedConfig {
  const origin = { file: null, client: 'generic', projectDir: null, path: [] };
  return { client: 'generic', servers: [{ ...spec, origin }], problems: [] };
}

async function fromEntry(entry: string, client: ClientId, name?: string | null): Promise<ParsedConfig> {
  const config = await parseConfig(entry, { client });
  return { ...config, servers: config.servers.map((server) => ({ ...server, name: name || server.name })) };
}

async function fromLink(line: string): Promise<ParsedConfig | undefined> {
  try {
    const link = readInstallLink(/\]\(([^\s\]]+)\)$/.exec(line)?.[1] ?? line);
    return link && (await fromEntry(link.entry, link.client, link.name));
  } catch (cause) {
    if (!(cause instanceof InputError || cause instanceof URIError)) throw cause;
    const message = 'The install link holds no readable server. It may have been cut short.';
    throw new InputError({ code: 'bad-link', message, fix: 'Copy the whole link again.' }, { cause });
  }
}

async function fromLine(line: string): Promise<ParsedConfig> {
  const linked = await fromLink(line);
  if (linked) return linked;
  if (URL_LINE.test(line) || VARIABLE_URL.test(line)) return only(specFromUrl(line));
  const words = splitCommandLine(line);
  const [program = '', first, second, ...rest] = words;
  if (/^code(?:-insiders)?$/.test(program) && first === '--add-mcp') return fromEntry(second ?? '', 'vscode');
  if (first === 'mcp' && second === 'add-json') {
    const [name, entry] = rest.filter(
      (word, at) => !word.startsWith('-') && !/^(?:-s|--scope)$/.test(rest[at - 1] ?? ''),
    );
    return fromEntry(entry ?? '', 'claude-code', name);
  }
  const spec = first === 'mcp' && second === 'add' ? readAddCommand(rest) : specFromWords(words);
  // The shell that the line was meant for would expand `$TOKEN`, except in single quotes.
  const quoted = line.match(/'[^']*'|\\\$\w+/g)?.join() ?? '';
  const braced = (text: string): string =>
    text.replace(/\$(?:env:)?([A-Z_][A-Z\d_]*)\b/g, (written, name: string) =>
      quoted.includes(written) ? written : `\${${name}}`,
    );
  return only(mapValues(spec, braced));
}

/** A line goes on after a continuation mark, and while a quote is open. */
function commandsIn(text: string): string[] {
  const commands = text.match(/(?:[ \t][\\`^]\r?\n|\\['"]|'[^']*'|"(?:\\.|[^"\\])*"(?!\w)|[^\r\n])+/g) ?? [];
  return commands.map((line) => line.trim().replace(/^(?:[$>%]|PS[^>]*>) +/, '')).filter(Boolean);
}

/** Reads whatever people copy: a config or part of one, command lines, add commands, URLs or install links. */
export async function parsePasted(pasted: string): Promise<ParsedConfig> {
  const fenced = /^[ \t]*```.*\r?\n([^]*?)^[ \t]*```/m.exec(pasted)?.[1];
  // Web pages indent with no-break spaces.
  const text = (fenced ?? pasted)
    .replace(/^\uFEFF/, '')
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll('\u00a0', ' '));
  const bare = text.replace(/^[ \t]*#.*$/gm, '').trim();
  if (CONFIG_START.test(bare) && !bare.startsWith('[![') && !VARIABLE_URL.test(bare)) return parseConfig(text);
  const lines = commandsIn(bare);
  if (lines.length === 0 || lines.length > MAX_LINES) {
    const message =
      lines.length > 0 ? `The text is no config, and has more than ${MAX_LINES} lines.` : 'There is nothing to add.';
    throw new InputError({
      code: 'not-a-config',
      message,
      fix: 'Paste a config, a command line, a URL or an install link.',
    });
  }
  const configs = await Promise.all(lines.map(fromLine));
  const client = configs[0]?.client ?? 'generic';
  return {
    client,
    servers: configs.flatMap(({ servers }) => servers),
    problems: configs.flatMap(({ problems }) => problems),
  };
}
