import { InputError } from '../problem.ts';
import { serverSpec, type ServerSpec } from '../server.ts';

export const SHELLS = ['posix', 'powershell', 'cmd'] as const;
export type Shell = (typeof SHELLS)[number];

/** Bare text, a single-quoted part, a double-quoted part, a gap between words, or a quote that is never closed. */
const PIECE = /((?:\s(?:[\\`^]\r?\n)*)+)|'([^']*)'|"((?:\\[^]|[^"\\])*)"|(\\[ '"()&;]|\\|[^\s'"\\]+)|['"]/y;
/** `C:\Program Files\nodejs\npx.cmd` with no quotes, which Windows itself would find. */
const SPACED_PROGRAM = /^[A-Za-z]:\\(?:[^\\"':/.\n]+\\)+[^\\\s"']+\.(?:exe|cmd|bat)(?=\s|$)/i;
const WINDOWS_PATH = /(?:^|=)(?:[A-Za-z]:|\.\.?|%\w+%|\\)\\/;

/**
 * Splits as a POSIX shell would, but expands nothing and keeps the backslashes of a Windows path,
 * which is why no shell-parsing library will do.
 */
export function splitCommandLine(text: string): string[] {
  const words: string[] = [];
  let word = SPACED_PROGRAM.exec(text)?.[0] ?? null;
  for (let at = word?.length ?? 0; at < text.length;) {
    const windowsEnd = text[at] === '"' ? text.indexOf('"', at + 1) : -1;
    const verbatim = windowsEnd < 0 ? '' : text.slice(at + 1, windowsEnd);
    if (WINDOWS_PATH.test(verbatim)) {
      word = (word ?? '') + verbatim;
      at = windowsEnd + 1;
      continue;
    }
    PIECE.lastIndex = at;
    const [piece = '', gap, single, double, bare] = PIECE.exec(text) ?? [];
    at += piece.length;
    if (gap !== undefined) {
      if (word !== null) words.push(word);
      word = null;
    } else if (bare?.length === 2 && bare[0] === '\\') {
      const inPath: boolean = text[at - 3] !== "'" && WINDOWS_PATH.test(`${word ?? ''}\\`);
      word = (word ?? '') + (inPath ? '\\' : bare[1]);
      if (inPath) at -= 1;
    } else {
      const part = single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? bare;
      if (part === undefined) {
        const message = `The command line has a ${piece} that is never closed.`;
        throw new InputError({
          code: 'unclosed-quote',
          message,
          fix: 'Close the quote, or put a backslash before it.',
        });
      }
      word = (word ?? '') + part;
    }
  }
  return word === null ? words : [...words, word];
}

const QUOTE: Record<Shell, (word: string) => string> = {
  posix: (word) => (/^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`),
  // PowerShell takes curly quotes for quotes, swallows a bare `--`, and splits `-a.b` and `-a:b`.
  powershell: (word) =>
    /^(?:[A-Za-z_./\\][\w:./\\=@-]*|--?[A-Za-z][\w-]*)$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`,
  cmd: (word) => {
    if (/^[\w@+:./\\-]+$/.test(word)) return word;
    // A doubled quote keeps cmd.exe inside the quotes, where only % is special.
    const quoted = word.replace(/(\\*)("|%|$)/g, (_, slashes: string, end: string) => {
      return slashes + slashes + (end === '%' ? '"^%"' : end + end);
    });
    return `"${quoted}"`;
  },
};

export function joinCommandLine(words: string[], shell: Shell): string {
  const line = words.map(QUOTE[shell]).join(' ');
  return shell === 'powershell' && line.startsWith("'") ? `& ${line}` : line;
}

const LAUNCHER =
  /^(?:npx|pnpx|bunx|uvx|pipx|npm|pnpm|yarn|uv|node|bun|deno|tsx|python[\d.]*|py|java|ruby|php|go|cargo|dotnet|docker|podman|cmd|wsl|env|run|exec|dlx|tool)$/i;
const TAKES_VALUE = /^(?:-[evpw]|--(?:env|env-file|volume|mount|name|network|directory|with|from|python|import))$/;
const NAMELESS = /^(?:index|main|server|cli|app|mcp|mcp-server|__main__|dist|build|src|bin|out|lib|\.+|)$/i;

/** `npx -y @acme/server-tides@1` is `tides`, and `node tides/dist/index.js` is too. */
export function nameForCommand(words: string[]): string {
  const partsOf = (word: string): string[] =>
    word
      .replace(/(?<=\w)(?:@|==|:(?![\\/]))[\w.^~-]*$/, '')
      .replace(/\.(?:[cm]?[jt]s|py|exe|cmd|bat|sh|jar|rb|dll)$/i, '')
      .split(/[\\/]/);
  const subject = words.find((word, index) => {
    const isOption = /^(?:-|\/c$)/.test(word) || TAKES_VALUE.test(words[index - 1] ?? '');
    return !isOption && !LAUNCHER.test(partsOf(word).at(-1) ?? '');
  });
  const name = partsOf(subject && !/\s/.test(partsOf(subject).at(-1) ?? '') ? subject : (words[0] ?? ''))
    .findLast((part) => !NAMELESS.test(part))
    ?.replace(/^@|^(?:mcp-)?server-|^mcp-|-mcp(?:-server)?$/g, '');
  return name || 'server';
}

/** Leading `NAME=value` words become the server's environment, as in a shell. */
export function specFromWords(words: string[]): ServerSpec {
  const start = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  const [command, ...args] = start < 0 ? [] : words.slice(start);
  if (!command) {
    const fix = 'Give the command that starts the server, such as: npx -y @modelcontextprotocol/server-memory';
    throw new InputError({ code: 'empty-command', message: 'The command line names no program.', fix });
  }
  if (/^(?:cd|source|export)$/.test(command)) {
    const message = `"${command}" is part of a shell, and no shell runs this line.`;
    const fix = "Give only the server's own command, and set its folder and variables apart (--cwd, --env).";
    throw new InputError({ code: 'shell-command', message, fix });
  }
  const env = Object.fromEntries(words.slice(0, start).map((word) => splitPair(word, '=')));
  return serverSpec({ name: nameForCommand([command, ...args]), command, args, env });
}

export function splitPair(text: string, separator: string): [string, string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + separator.length)];
}

export function specFromCommandLine(line: string): ServerSpec {
  return specFromWords(splitCommandLine(line));
}

/** Takes `localhost:3000/mcp` too. A path that ends in `/sse` means the older transport. */
export function specFromUrl(text: string): ServerSpec {
  const typed = text.trim();
  // What a variable makes of the URL is known only on connecting.
  const variable = /^(?:https?:\/\/[^/{]*)?\{\{ *([^{} ]+)/.exec(typed)?.[1];
  if (variable) return serverSpec({ name: variable, url: typed });
  const scheme = /^(?:localhost|127\.|0\.0\.0\.0|\[::1\])/.test(typed) ? 'http' : 'https';
  const url = /^[a-z][\w+.-]*:\/\//i.test(typed) ? typed : `${scheme}://${typed}`;
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    const fix = 'Give an http or https URL, such as https://example.com/mcp.';
    throw new InputError({ code: 'bad-url', message: 'That is not an http or https URL.', fix });
  }
  const { host, pathname } = new URL(url);
  const transport = /\/sse\/?$/.test(pathname) ? 'sse' : 'http';
  return serverSpec({ name: host.replace(/^(?:www|mcp|api)\.(?=.+\.)/, ''), url, transport });
}
