import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { DiscoveryOptions, JwtAuth, PublishedCatalog } from '#core/discovery/publish/api.d.ts';
import { createDiscoveryHandler, DOCUMENT_PATH } from '#core/discovery/publish/handler.ts';
import { LiveCatalog, publishableEndpoint } from '#core/discovery/publish/live-catalog.ts';
import { POLICY_NAMES, readJsonFile, readPolicyFile } from '#core/discovery/publish/policy-file.ts';
import { hiddenBy } from '#core/discovery/publish/visibility.ts';
import { ADVERTISED_KINDS } from '#shared/discovery/site.ts';
import { problemOf, usageError } from '#shared/problem.ts';
import { connectOptions } from '../connect.ts';
import { collect } from '../flags.ts';
import { serveHttp } from '../serve-http.ts';
import { singleTarget, type TargetOptions, withTarget } from '../target.ts';
import { interruptSignal, note, print, printProblem, redactor } from '../terminal.ts';

interface Options extends TargetOptions {
  policy: string;
  port: number;
  host: string;
  endpoint?: string;
  dev?: boolean;
  tokenEnv?: string;
  jwks?: string;
  issuer?: string;
  audience?: string;
  trustProxy?: string[];
}

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

function authOf({ tokenEnv, jwks, issuer = '', audience = '' }: Options): DiscoveryOptions['auth'] {
  if (jwks !== undefined) {
    return { jwks: /^https?:/i.test(jwks) ? jwks : (readJsonFile(jwks) as JwtAuth['jwks']), issuer, audience };
  }
  if (issuer || audience) throw usageError('--issuer and --audience need a key set.', 'Add --jwks URL or --jwks FILE.');
  if (tokenEnv === undefined) return undefined;
  const token = process.env[tokenEnv]?.trim();
  // The name is not repeated, in case the token itself was given by mistake.
  if (!token)
    throw usageError('The variable that --token-env names is not set.', 'Set it to the token, and give only its name.');
  redactor.add(tokenEnv, token);
  return { token };
}

function policyOf({ policy }: Options): ReturnType<typeof readPolicyFile> {
  const named = POLICY_NAMES.find((name) => name === policy);
  if (named) return { policy: named };
  if (existsSync(policy)) return readPolicyFile(policy);
  throw usageError(
    `"${policy}" is neither a policy nor a file.`,
    `Use ${POLICY_NAMES.join(', ')}, or the path of a policy file.`,
  );
}

function warnOfUnusedNames(hidden: string[], catalog: PublishedCatalog): void {
  const names = ADVERTISED_KINDS.flatMap((kind) => catalog[kind] ?? []).map(({ name }) => String(name));
  for (const pattern of hidden.filter((each) => !names.some(hiddenBy([each])))) {
    note(`warning: "${pattern}" in "hidden" matches nothing that the server has. Check its spelling.`, 'yellow');
  }
}

async function publish(options: Options): Promise<void> {
  const spec = await singleTarget(options);
  const endpoint = options.endpoint ?? publishableEndpoint(spec.url);
  const policy = policyOf(options);
  const trustedProxies = [...(policy.trustedProxies ?? []), ...(options.trustProxy ?? [])];
  const live = new LiveCatalog(spec, connectOptions(spec, options), (problem) => printProblem(problem, 'warning'));
  const catalog = (): PublishedCatalog => {
    const current = live.current();
    return { ...current, endpoint, ...(endpoint && current.transport === 'stdio' && { transport: 'streamable-http' }) };
  };
  const onError = (error: unknown): void => printProblem(problemOf(error), 'warning');
  const handler = createDiscoveryHandler({
    ...policy,
    catalog,
    auth: authOf(options),
    dev: options.dev,
    trustedProxies,
    onError,
  });

  let server: Awaited<ReturnType<typeof serveHttp>> | undefined;
  try {
    await live.start();
    warnOfUnusedNames(policy.hidden ?? [], live.current());
    const proxy = { flag: '--trust-proxy', isTrusted: trustedProxies.length > 0 };
    server = await serveHttp(
      { ...options, flag: '--port', proxy },
      (request, response) => void handler(request, response),
    );
    print(server.origin + DOCUMENT_PATH);
    if (spec.url && !endpoint)
      note('The endpoint is left out, since its path may hold a key. State it with --endpoint.');
    note(`Publishing ${spec.name} with the policy ${options.policy}. Ctrl-C stops it.`);
    if (!interruptSignal().aborted) await once(interruptSignal(), 'abort');
  } finally {
    server?.close();
    await live.close();
  }
}

export function register(program: Command): void {
  withTarget(program.command('publish'))
    .summary(`serve ${DOCUMENT_PATH} for a server`)
    .description(
      "Serves a discovery document that follows the server's catalog. A policy decides what is listed, not who may call.",
    )
    .option('--policy <name | file>', `${POLICY_NAMES.join(', ')}, or a file of rules`, 'public')
    .option('--port <n>', 'the port; 0 takes any free one', portNumber, 6390)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--endpoint <url>', 'where the document tells clients to connect')
    .option('--dev', 'list development tools too')
    .addOption(new Option('--token-env <name>', 'the variable that holds the one valid bearer token').conflicts('jwks'))
    .option('--jwks <url | file>', 'the keys that verify a bearer JWT')
    .option('--issuer <iss>', 'the issuer that a JWT must name')
    .option('--audience <aud>', 'the audience that a JWT must name')
    .option('--trust-proxy <cidr>', 'a proxy whose X-Forwarded-For counts; can be repeated', collect)
    .addHelpText(
      'after',
      '\nExample:\n  sonde publish --server "node server.js" --policy authenticated --token-env DISCOVERY_TOKEN',
    )
    .action(publish);
}
