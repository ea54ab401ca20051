import { statSync } from 'node:fs';
import { z } from 'zod';
import { type Choice, chooseServers } from '#core/config/choose.ts';
import type { ReadConfig } from '#core/config/read.ts';
import type { Prepare } from '#core/discovery/discover.ts';
import type { ServerSpec } from '#shared/server.ts';
import { badInput, type CallContext } from './tool.ts';

const strings = z.record(z.string(), z.string());
const entry = z.strictObject({
  name: z.string().optional().describe('What to call it in the result'),
  command: z.string().optional().describe('The program, such as npx, node, python or uvx'),
  args: z.array(z.string()).optional().describe('Its arguments, one to an item'),
  env: strings.optional().describe('Its environment variables'),
  cwd: z.string().optional().describe('Its working folder'),
  url: z
    .string()
    .optional()
    .describe("In place of a command: a remote server's endpoint, or a site that advertises one"),
  type: z.enum(['stdio', 'http', 'sse']).optional().describe('Its transport; usually not needed'),
  headers: strings.optional().describe('HTTP headers for the URL'),
});

/** How every tool is told which servers to work on. */
export const targetFields = {
  configPath: z
    .string()
    .optional()
    .describe("Path of any client's MCP config file. Give exactly one of configPath, configJson and serverSpec"),
  configJson: z.string().optional().describe('The text of a config, such as {"mcpServers": {...}}'),
  serverSpec: z
    .preprocess((value) => (typeof value === 'string' ? { url: value } : value), entry)
    .optional()
    .describe('One server: a command with its arguments, or a URL'),
  servers: z.array(z.string()).optional().describe('Names of the servers to keep; all enabled ones by default'),
};

// Bounds are checked but not put in the schema, where some clients hide them from the model.
export const timeoutField = z
  .number()
  .refine((ms) => Number.isInteger(ms) && ms >= 1 && ms <= 600_000, 'Give a whole number from 1 to 600000')
  .optional()
  .describe('Milliseconds for each server, up to 600000; 30000 by default');

export type TargetInput = z.output<z.ZodObject<typeof targetFields>>;

/** A device or a pipe could block for ever, or be Sonde's own input. */
export function regularFile(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false)
    throw badInput(`${path} is not a file.`, 'Check the path.');
  return path;
}

async function configOf({ configPath, configJson, serverSpec }: TargetInput): Promise<ReadConfig> {
  if ([configPath, configJson, serverSpec].filter((given) => given !== undefined).length !== 1) {
    throw badInput('Give exactly one of configPath, configJson and serverSpec.', 'Leave the others out.');
  }
  const { parseConfig, readConfigFile } = await import('#core/config/read.ts');
  if (serverSpec) {
    const { name, ...fields } = serverSpec;
    if (!fields.command === !fields.url)
      throw badInput('serverSpec needs either a command or a url.', 'Give one of the two.');
    return parseConfig(JSON.stringify(name ? { mcpServers: { [name]: fields } } : fields));
  }
  if (configPath === undefined) return parseConfig(configJson ?? '');
  const { expandHome } = await import('#core/config/resolve.ts');
  return readConfigFile(regularFile(expandHome(configPath)));
}

/** The entries that an agent names, as written, and what was wrong with the others in their config. */
export async function agentTarget(
  input: TargetInput,
  { redactor }: CallContext,
  { withUnreadable }: Pick<Choice, 'withUnreadable'> = {},
): Promise<{ specs: ServerSpec[]; problems: string[] }> {
  const config = await configOf(input);
  for (const spec of config.servers) redactor.addServer(spec);
  const { specs, problems } = chooseServers(config, 'the config', { names: input.servers, withUnreadable });
  return { specs, problems: problems.map(({ message, fix }) => redactor.redact(`${message} ${fix}`)) };
}

export async function guardFor({ tool, session }: CallContext): Promise<Prepare> {
  return (await import('#core/discovery/guard/guard.ts')).agentGuard(tool, session.allowedCommands);
}
