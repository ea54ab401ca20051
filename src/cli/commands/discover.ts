import { type Command, Option } from 'commander';
import { type Discovery, discoverServers } from '#core/discovery/discover.ts';
import { referenceMarkdown } from '#core/discovery/markdown.ts';
import { resultsText } from '#core/discovery/result.ts';
import { SondeError, usageError } from '#shared/problem.ts';
import { printDiscovery, printSite } from '../print-discovery.ts';
import { storedSignIn } from '../sign-in.ts';
import { singleTarget, startable, type TargetOptions, targetSpecs, withTarget } from '../target.ts';
import {
  EXIT,
  inert,
  interruptSignal,
  note,
  print,
  printJson,
  printJsonText,
  printProblem,
  redactor,
} from '../terminal.ts';

interface Options extends TargetOptions {
  json?: boolean;
  markdown?: boolean;
  advertised?: boolean;
  parallel: boolean;
  resources: boolean;
  schema: boolean;
}

async function showAdvertised(options: Options): Promise<void> {
  const { url, headers, options: own } = await singleTarget(options);
  if (!url) throw usageError('Only a site advertises servers.', 'Give its address with --url.');
  const { readSite } = await import('#core/discovery/site/read.ts');
  const report = await readSite(url, {
    headers,
    remote: own?.remote,
    otherOrigins: true,
    timeoutMs: options.timeout,
    signal: interruptSignal(),
  });
  if (options.json) printJson(redactor.redactValue(report));
  else printSite(report);
  for (const problem of report.problems) note(`warning: ${problem}`, 'yellow');
  if (report.documents.length > 0) return;
  const message = `No discovery document was found at ${new URL(url).origin}.`;
  throw new SondeError({
    code: 'nothing-advertised',
    message,
    fix: "Give the server's endpoint, without --advertised.",
  });
}

function showProgress(done: number, total: number, { serverName, identity }: Discovery): void {
  if (total > 1) note(`[${done}/${total}] ${serverName}${identity ? '' : ' failed'}`);
}

async function discover(options: Options): Promise<void> {
  if (options.advertised) return showAdvertised(options);
  const results = await discoverServers(await targetSpecs(options, { withUnreadable: true }), {
    prepare: (spec) => startable(spec, options),
    auth: storedSignIn,
    parallel: options.parallel,
    includeResources: options.resources,
    timeoutMs: options.timeout,
    signal: interruptSignal(),
    onProgress: showProgress,
  });
  if (options.json) printJsonText(resultsText(results, redactor, options.schema));
  for (const [index, found] of results.entries()) {
    if (index > 0 && !options.json) print();
    if (options.markdown) print(inert(referenceMarkdown(found, redactor, options.schema)));
    else if (!options.json) printDiscovery(found);
    for (const warning of found.warnings) note(`${found.serverName}: ${warning}`);
    for (const error of found.errors) printProblem({ ...error, message: `${found.serverName}: ${error.message}` });
  }
  if (results.some(({ errors }) => errors.length > 0)) process.exitCode = EXIT.failed;
}

export function register(program: Command): void {
  withTarget(program.command('discover'))
    .summary('show what servers offer')
    .description(
      "Lists the tools, prompts and resources of each server. Given a site's URL, it finds the endpoint first.",
    )
    .option('--json', 'print one result for each server, as a JSON array')
    .addOption(new Option('--markdown', 'print reference documentation').conflicts(['json', 'advertised']))
    .option('--advertised', "only read the site's well-known documents, without and with --header")
    .option('--no-parallel', 'one server at a time')
    .option('--no-resources', 'skip resources and their templates')
    .option('--no-schema', 'leave the schemas out')
    .addHelpText('after', '\nExample:\n  sonde discover --config .cursor/mcp.json --markdown > TOOLS.md')
    .action(discover);
}
