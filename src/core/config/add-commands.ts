import { specFromUrl, specFromWords, splitPair } from '#shared/config/command-line.ts';
import { InputError } from '#shared/problem.ts';
import { serverSpec, type ServerSpec } from '#shared/server.ts';

const FLAGS = new Map<string, 'env' | 'header' | 'transport' | 'url' | 'bearer' | 'other'>([
  ['-e', 'env'],
  ['--env', 'env'],
  ['-H', 'header'],
  ['--header', 'header'],
  ['-t', 'transport'],
  ['--transport', 'transport'],
  ['--type', 'transport'],
  ['--url', 'url'],
  ['--bearer-token-env-var', 'bearer'],
  ...'-s --scope --timeout --description --tools --include-tools --exclude-tools --client-id --callback-port --oauth-client-id'
    .split(' ')
    .map((flag) => [flag, 'other'] as const),
]);

/** The words after `claude mcp add`, or after the same verb of Codex, Gemini CLI, Copilot CLI, opencode or Devin. */
export function readAddCommand(words: string[]): ServerSpec {
  const env: [string, string][] = [];
  const headers: [string, string][] = [];
  const single = new Map<string, string>();
  const plain: string[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    if (word === '--') {
      plain.push(...words.slice(at + 1));
      break;
    }
    const [flag, attached] = word.startsWith('--') ? splitPair(word, '=') : [word, ''];
    const kind = FLAGS.get(flag);
    // A flag that the client does not know goes to the server, once its command has been named.
    if (!kind && (!word.startsWith('-') || plain.length > 1)) plain.push(word);
    if (!kind) continue;
    const value = attached || (words[++at] ?? '');
    if (kind === 'header') headers.push(splitPair(value, /[:=]/.exec(value)?.[0] ?? ':'));
    else if (kind === 'env') env.push(splitPair(value, '='));
    else single.set(kind, value);
    while (kind === 'env' && /^\w+=/.test(words[at + 1] ?? '')) env.push(splitPair(words[++at] ?? '', '='));
  }
  const [name, ...target] = plain;
  const stated = single.get('transport');
  const url =
    single.get('url') ?? ((stated ? stated !== 'stdio' : /^https?:\/\//.test(target[0] ?? '')) ? target[0] : undefined);
  if (!name || (!url && target.length === 0)) {
    const message = 'The add command lacks a name, or a command or URL for the server.';
    throw new InputError({ code: 'incomplete-command', message, fix: 'Paste the whole line.' });
  }
  if (!url) {
    const local = specFromWords(target);
    return { ...local, name, env: { ...Object.fromEntries(env), ...local.env } };
  }
  if (single.has('bearer')) headers.push(['Authorization', `Bearer \${env:${single.get('bearer')}}`]);
  const transport = stated === 'sse' ? 'sse' : stated || url.includes('$') ? 'http' : specFromUrl(url).transport;
  return serverSpec({
    name,
    transport,
    url,
    headers: Object.fromEntries(headers.map(([key, value]) => [key.trim(), value.trim()])),
  });
}
