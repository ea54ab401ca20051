import { InvalidArgumentError, Option, type Command } from 'commander';
import { probeServers } from '#core/doctor/probe.ts';
import { summarizeFindings, type ProbeReport } from '#shared/doctor/report.ts';
import { plural } from '#shared/format.ts';
import type { ServerSpec } from '#shared/server.ts';
import { probeText, USUAL_CLIENT } from '../print-probe.ts';
import { storedSignIn } from '../sign-in.ts';
import { startable, targetSpecs, withTarget, type TargetOptions } from '../target.ts';
import { EXIT, interruptSignal, note, print, printJson, printProblem, redactor, oneLine } from '../terminal.ts';

interface Options extends TargetOptions {
  json?: boolean;
  junit?: boolean;
  html?: boolean;
  all?: boolean;
  minScore?: number;
  callReadOnly?: boolean;
}

const FOUND_BY_STARTING = new Set(['command-not-found', 'not-executable']);

function scoreOption(text: string): number {
  if (/^\d{1,3}$/.test(text) && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError('It must be a whole number from 0 to 100.');
}

async function show(reports: ProbeReport[], { json, junit, html, all = false, minScore = 0 }: Options): Promise<void> {
  if (json) return printJson(reports);
  if (junit) return print((await import('#core/doctor/junit-report.ts')).probeJunit(reports, minScore).trimEnd());
  if (html) return print((await import('#core/doctor/html-report.ts')).probeHtml(reports));
  print(reports.map((report) => probeText(report, all)).join('\n\n'));
  if (reports.length === 1) return;
  print();
  for (const { serverName, score, findings } of reports) {
    print(`${String(score).padStart(3)}  ${oneLine(serverName)}: ${summarizeFindings(findings)}`);
  }
}

/** A server can be sound here and still fail in the client whose config it is. */
async function warnOfConfig(specs: ServerSpec[]): Promise<void> {
  const { checkServers } = await import('#core/config/checks.ts');
  for (const [index, problems] of checkServers(specs).entries()) {
    for (const { code, message, fix } of problems) {
      if (!FOUND_BY_STARTING.has(code))
        printProblem({ code, message: `${specs[index]?.name}: ${message}`, fix }, 'warning');
    }
  }
}

async function probe(options: Options): Promise<void> {
  const { timeout, callReadOnly, minScore = 0 } = options;
  const specs = await targetSpecs(options, { withUnreadable: true });
  if (process.stderr.isTTY) note(`Probing ${plural(specs.length, 'server')}…`);
  const reports = await probeServers(specs, {
    auth: storedSignIn,
    resolve: (spec) => startable(spec, options),
    signal: interruptSignal(),
    timeoutMs: timeout,
    callReadOnly,
    redactor,
    configsFor: options.json || options.html || options.all ? undefined : [USUAL_CLIENT],
  });
  await show(reports, options);
  if (options.config) await warnOfConfig(specs);
  const below = reports.filter(({ score }) => score < minScore);
  for (const { serverName, score } of below) note(`${serverName} scores ${score}, which is below ${minScore}.`, 'red');
  const hasError = reports.some(({ findings }) => findings.some(({ severity }) => severity === 'error'));
  if (hasError || below.length > 0) process.exitCode = EXIT.failed;
}

export function register(program: Command): void {
  withTarget(program.command('probe'))
    .summary('check servers: score, findings and client compatibility')
    .description(
      'Checks one server, or all of a config side by side. It calls no tool unless asked to, and exits with 1 on an error-level finding.',
    )
    .addOption(new Option('--json', 'print the reports as JSON').conflicts(['junit', 'html']))
    .addOption(new Option('--junit', 'print them as JUnit XML').conflicts('html'))
    .option('--html', 'print them as one self-contained page')
    .option('--all', "cut no list short, and show each rule's source and every client's config")
    .option('--min-score <n>', 'also exit with 1 below this score', scoreOption)
    .option('--call-read-only', 'call the tools marked read-only, with arguments made from their schemas')
    .addHelpText('after', '\nExample:\n  sonde probe --config .mcp.json --min-score 90 --junit > probe.xml')
    .action(probe);
}
