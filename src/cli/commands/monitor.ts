import { setMaxListeners } from 'node:events';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Metrics } from '#core/doctor/monitor/metrics.ts';
import { watchServer } from '#core/doctor/monitor/watch.ts';
import { parseWebhookUrl, sendWebhook } from '#core/doctor/monitor/webhook.ts';
import { parseInterval, type Alert, type Sample } from '#shared/doctor/monitor.ts';
import { formatDuration, plural, formatSpan } from '#shared/format.ts';
import { problemOf } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { positiveInteger } from '../flags.ts';
import { serveHttp } from '../serve-http.ts';
import { storedSignIn } from '../sign-in.ts';
import { startable, targetSpecs, withTarget, type TargetOptions } from '../target.ts';
import { EXIT, inert, interruptSignal, note, print, printProblem, redactor } from '../terminal.ts';

interface Address {
  host: string;
  port: number;
}

interface Options extends TargetOptions {
  every: number;
  rounds?: number;
  webhook?: string;
  metrics?: Address;
  samples?: boolean;
  quiet?: boolean;
}

function intervalOption(text: string): number {
  const ms = parseInterval(text);
  if (ms === undefined) throw new InvalidArgumentError('Write it as 30s, 5m or 1h, from 100ms to 24h.');
  return ms;
}

function addressOption(text: string): Address {
  const [, host, port] = /^(?:\[?(.*?)\]?:)?(\d{1,5})$/.exec(text) ?? [];
  if (Number(port) <= 65_535) return { host: host || '127.0.0.1', port: Number(port) };
  throw new InvalidArgumentError('Give a port, such as 9464, or a host and a port, such as 0.0.0.0:9464.');
}

function progressLine(server: string, { time, up, score, roundTripMs, problem }: Sample): string {
  const state = up
    ? `up, score ${score}${roundTripMs === null ? '' : `, ${formatDuration(roundTripMs)}`}`
    : `down: ${problem}`;
  return `${new Date(time).toTimeString().slice(0, 8)} ${server} ${state}`;
}

async function serveMetrics(address: Address): Promise<Metrics & { origin: string; close(): void }> {
  const metrics = (await import('#core/doctor/monitor/metrics.ts')).createMetrics();
  return { ...metrics, ...(await serveHttp({ ...address, flag: '--metrics' }, metrics.answer)) };
}

async function monitor(options: Options): Promise<void> {
  const webhook = options.webhook === undefined ? undefined : parseWebhookUrl(options.webhook);
  // "node server.js" is another server in each folder, with a history of its own.
  const cwd = options.cwd ?? (options.server === undefined ? undefined : '.');
  const specs = await targetSpecs({ ...options, cwd }, { withUnreadable: true });
  const metrics = options.metrics && (await serveMetrics(options.metrics));
  const signal = interruptSignal();
  setMaxListeners(0, signal);
  note(
    `Probing ${plural(specs.length, 'server')} every ${formatSpan(options.every / 1000, { isExact: true })}. Alerts go to stdout.`,
  );
  if (metrics) note(`Metrics at ${metrics.origin}/metrics`);
  const failing = new Set<ServerSpec>();
  const warn = (error: unknown): void => printProblem(problemOf(error), 'warning');

  async function watch(spec: ServerSpec): Promise<void> {
    const server = redactor.redact(spec.name);
    // In order, so that "recovered" never overtakes "down".
    let deliveries = Promise.resolve();
    const onSample = (sample: Sample, alerts: Alert[]): void => {
      failing[sample.up ? 'delete' : 'add'](spec);
      metrics?.record(server, sample, alerts);
      if (!options.quiet) note(progressLine(server, sample));
      if (options.samples)
        print(inert(JSON.stringify({ event: 'probe', server, ...sample, time: new Date(sample.time) })));
      for (const alert of alerts) {
        print(inert(JSON.stringify(alert)));
        if (webhook) deliveries = deliveries.then(() => sendWebhook(webhook, alert)).catch(warn);
      }
    };
    await watchServer(spec, {
      everyMs: options.every,
      rounds: options.rounds,
      timeoutMs: options.timeout,
      auth: storedSignIn,
      resolve: (written) => startable(written, options),
      signal,
      onSample,
      onProblem: (problem) => printProblem(problem, 'warning'),
    }).catch((error: unknown) => {
      failing.add(spec);
      printProblem(problemOf(error));
    });
    await deliveries;
  }

  await Promise.all(specs.map(watch));
  metrics?.close();
  if (failing.size > 0) process.exitCode = EXIT.failed;
}

export function register(program: Command): void {
  withTarget(program.command('monitor'))
    .summary('probe servers on a schedule, and alert on changes')
    .description(
      'Probes until it is stopped, and keeps the history. It prints one JSON line when a server goes down or recovers, its score drops or its catalog changes.',
    )
    .addOption(
      new Option('--every <interval>', 'such as 30s, 5m or 1h').argParser(intervalOption).default(60_000, '60s'),
    )
    .option('--rounds <n>', 'stop after this many probes of each server, with status 1 if one is down', positiveInteger)
    .addOption(new Option('--webhook <url>', 'also POST each alert there').env('SONDE_WEBHOOK'))
    .option(
      '--metrics <[host:]port>',
      'serve /metrics for Prometheus, on loopback unless a host is given',
      addressOption,
    )
    .option('--samples', 'also print a JSON line for each probe')
    .option('--quiet', 'write no progress to stderr')
    .addHelpText('after', '\nExample:\n  sonde monitor --config .mcp.json --every 5m --metrics 9464')
    .action(monitor);
}
