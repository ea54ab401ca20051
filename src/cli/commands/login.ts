import type { Command } from 'commander';
import { SondeError, usageError } from '#shared/problem.ts';
import { type SignInStep, STEP_TITLES } from '#shared/sign-in.ts';
import { withConnection } from '#core/connection/connection.ts';
import { connectOptions } from '../connect.ts';
import { browserSignIn } from '../sign-in.ts';
import { singleTarget, type TargetOptions, withTarget } from '../target.ts';
import { inert, interruptSignal, note, print, redactor } from '../terminal.ts';

interface Options extends TargetOptions {
  verbose?: boolean;
}

const MARKS = { running: '…', done: '✓', 'passed-over': '–', failed: '✗' };

function printStep({ id, state, summary, exchanges }: SignInStep, verbose: boolean | undefined): void {
  note(`${MARKS[state]} ${STEP_TITLES[id]}${summary && `: ${summary}`}`, state === 'failed' ? 'red' : 'reset');
  for (const { http, requestBody, responseBody } of exchanges) {
    note(`    ${http.method} ${http.url}${http.status ? ` → ${http.status}` : ''}`);
    if (verbose && requestBody) note(requestBody.replace(/^/gm, '      > '));
    if (verbose && responseBody) note(responseBody.replace(/^/gm, '      < '));
  }
}

/** Prints each step once, when it is over. The latest may still change, so it waits for the next, or for `flush`. */
function stepPrinter(verbose: boolean | undefined): { onSteps(steps: SignInStep[]): void; flush(): void } {
  let latest: SignInStep[] = [];
  let printed = 0;
  const printUpTo = (end: number): void => {
    for (; printed < end; printed++) printStep(latest[printed] as SignInStep, verbose);
  };
  return {
    flush: () => printUpTo(latest.length),
    onSteps: (steps) => {
      if (steps.length < latest.length) {
        printUpTo(latest.length);
        printed = 0;
      }
      latest = steps;
      printUpTo(steps.length - 1);
    },
  };
}

async function login(options: Options): Promise<void> {
  const spec = await singleTarget(options);
  if (spec.transport === 'stdio')
    throw usageError(`"${spec.name}" is a local command, which has no sign-in.`, 'Give it its key with --env.');
  const { onSteps, flush } = stepPrinter(options.verbose);
  const settings = { ...connectOptions(spec, options), auth: { ...browserSignIn(), onSteps } };
  const status = await withConnection(spec, settings, async (connection) => {
    // Some servers let anyone shake hands, and ask only when a list is read.
    const lists = Object.values(await connection.catalog({ signal: interruptSignal() }));
    const found = await connection.link.oauth?.status();
    const problem = lists.find((list) => list.problem)?.problem;
    if (!found && problem) throw new SondeError(problem);
    return found;
  }).finally(flush);
  const scope = status?.scope ? ` for ${status.scope}` : '';
  const outcome = status ? `Signed in to ${spec.name}${scope}.` : `${spec.name} did not ask for sign-in.`;
  print(inert(redactor.redact(outcome)));
}

export function register(program: Command): void {
  withTarget(program.command('login'))
    .summary('sign in to a remote server')
    .description('Signs in with OAuth, shows each step, and keeps the tokens for the other verbs.')
    .option('--verbose', "also show each step's request and reply, with secrets hidden")
    .addHelpText('after', '\nBROWSER names the command that opens the page. With BROWSER=none its URL is only printed.')
    .action(login);
}
