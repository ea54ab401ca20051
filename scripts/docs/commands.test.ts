import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { splitCommandLine } from '#shared/config/command-line.ts';
import { ROOT, sonde } from '../../e2e/support/servers.ts';
import { codeBlocks, PAGES } from '../../e2e/support/docs.ts';
import { standIns } from '../../e2e/support/docs-stand-ins.ts';

const SONDE = /^ *(?:\$ )?(?:sonde|npx (?:-y )?mcp-sonde|node bin\/sonde\.mjs)(?= |$)/;

const blocks = PAGES.flatMap((page) =>
  codeBlocks(page, 'sh', 'bash', 'console').flatMap((code) => {
    const lines = code.replaceAll('\\\n', '').split('\n');
    const commands = lines.filter((line) => SONDE.test(line)).map((line) => line.replace(/ +#.*/, ''));
    return commands.length > 0 ? [{ page, commands, first: commands[0] }] : [];
  }),
);

/** `publish` serves until it is stopped, so here it has succeeded once its document can be read. */
async function publish(args, { cwd, env }) {
  const child = spawn(process.execPath, [join(ROOT, 'bin/sonde.mjs'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const stderr = text(child.stderr);
  const [output] = await Promise.race([once(child.stdout, 'data'), once(child, 'close')]);
  const [url] = /http:\S+/.exec(String(output)) ?? [];
  const response = url && (await fetch(url).finally(() => child.kill()));
  return { status: response?.ok ? 0 : 1, stdout: '', stderr: await stderr };
}

test('the docs show commands', () => expect(blocks.length).toBeGreaterThan(10));

test.for(blocks)('$page: $first', { timeout: 120_000 }, async ({ commands }) => {
  const { localize, ...place } = await standIns();
  for (const command of commands) {
    const [line, outputFile] = command.replace(SONDE, '').split(' > ');
    const args = localize(splitCommandLine(line));
    const { status, stdout, stderr } = await (args[0] === 'publish' ? publish : sonde)(args, place);
    expect.soft(status, `${command}\n${stderr}${stdout}`).toBe(0);
    if (outputFile) writeFileSync(join(place.cwd, outputFile), stdout);
  }
});
