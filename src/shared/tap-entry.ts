// A client's entry for a server, with and without the tap in front of it.
import type { ServerSpec } from './server.ts';

/** These would change how the tap itself runs, so a watched entry holds them under a prefix, which the tap takes off. */
const HELD_BACK = ['NODE_OPTIONS', 'ELECTRON_RUN_AS_NODE'];
const PREFIX = 'SONDE_TAP_';
const NAMES_SONDE = /(?:^|[\\/])(?:mcp-)?sonde(?:\.(?:mjs|cmd|exe)|@[^\\/]+)?$/i;

/** The variables as the server is to get them. `isElectron` says that ELECTRON_RUN_AS_NODE was meant for the tap. */
export function serversOwnEnv(env: Record<string, string>, isElectron: boolean): Record<string, string> {
  const entries = Object.entries(env).filter(([name]) => !(isElectron && name === 'ELECTRON_RUN_AS_NODE'));
  return Object.fromEntries(
    entries.map(([name, value]) => [HELD_BACK.find((held) => name === PREFIX + held) ?? name, value]),
  );
}

export function withTap(
  spec: ServerSpec,
  sonde: Pick<ServerSpec, 'command' | 'args' | 'env'>,
  home: string,
): ServerSpec {
  const env = Object.entries(spec.env).map(([name, value]) => [HELD_BACK.includes(name) ? PREFIX + name : name, value]);
  return {
    ...spec,
    command: sonde.command,
    args: [...sonde.args, 'tap', `--name=${spec.name}`, '--home', home, '--', spec.command ?? '', ...spec.args],
    env: { ...Object.fromEntries(env), ...sonde.env },
  };
}

/** Undefined for an entry that does not go through the tap. It works on the entry as it is now, so later edits stay. */
export function withoutTap(spec: ServerSpec): ServerSpec | undefined {
  const words = [spec.command ?? '', ...spec.args];
  const verb = words.findIndex((word, index) => word === 'tap' && NAMES_SONDE.test(words[index - 1] ?? ''));
  const divider = verb === -1 ? -1 : words.indexOf('--', verb);
  const [command, ...args] = words.slice(divider + 1);
  return divider === -1 || !command ? undefined : { ...spec, command, args, env: serversOwnEnv(spec.env, true) };
}
