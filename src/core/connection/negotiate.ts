import { setTimeout as delay } from 'node:timers/promises';
import type { Client, DiscoverResult } from '@modelcontextprotocol/client';
import { asObject } from '#shared/catalog.ts';
import { formatDuration } from '#shared/format.ts';
import { messageOf, type Problem, SondeError } from '#shared/problem.ts';
import { type Revision, REVISIONS, type ServerSpec } from '#shared/server.ts';
import type { ClientFeatures } from './client-features/features.ts';
import { deadline } from './deadline.ts';
import { Link, type LinkEvents } from './link.ts';
import { withinNestingLimit } from './nesting.ts';
import { rpcErrorProblem } from './reply.ts';

export interface NegotiateOptions extends LinkEvents {
  signal?: AbortSignal;
  /** For the start and the handshake together. */
  timeoutMs?: number;
}

export interface Negotiated {
  link: Link;
  client: Client;
}

export const DEFAULT_TIMEOUT_MS = 30_000;
export const CANCELLED: Problem = { code: 'cancelled', message: 'Cancelled.', fix: '' };
const LATE_PROBE_MS = 1000;
const [MODERN, NEWEST_LEGACY] = REVISIONS;

/** Commands that exit on the probe, so that only their first connection costs a second spawn. */
const exitsOnProbe = new Set<string>();

/** The `SondeError` somewhere in an error's causes: the SDK wraps what a transport throws. */
export function ownError(error: unknown): SondeError | undefined {
  if (error instanceof SondeError) return error;
  const cause = error instanceof Error ? (error.cause ?? asObject(asObject(error).data).cause) : undefined;
  return cause === undefined ? undefined : ownError(cause);
}

const SAYS_LISTENING = /\b(?:listening|running|started) (?:on|at) (?:port |https?:|:\d)/i;
const MAY_SERVE_HTTP =
  'It says that it listens on a port, so it may serve HTTP and not stdio. Start it yourself and add its URL, or give it its flag for stdio.';

function noAnswerProblem(link: Link, timeoutMs: number): Problem {
  const stdout = link.noise.map(({ text }) => `stdout: ${text.length > 4000 ? '(a very long line)' : text}`);
  const advice =
    link.wire.kind === 'stdio'
      ? 'Check that this command serves MCP on stdio (some need a flag for it), waits for no input, and flushes each line.'
      : "Check that the URL is the server's MCP endpoint.";
  const details = [...stdout, link.wire.evidence() ?? ''].join('\n').trim() || undefined;
  const listens = link.wire.kind === 'stdio' && SAYS_LISTENING.test(details ?? '');
  return {
    code: 'timeout',
    message: `The server gave no answer to the handshake in ${formatDuration(timeoutMs)}.`,
    fix: listens
      ? MAY_SERVE_HTTP
      : (link.noise[0]?.finding?.fix ?? `${advice} If it only starts slowly, allow more time.`),
    details,
  };
}

function handshakeProblem(link: Link, error: unknown): Problem {
  const reply = link.handshake.get('initialize') ?? link.handshake.get('server/discover');
  const known = link.lostTo ?? reply?.frame.finding;
  if (known) return known;
  const { problem: tooDeep } = withinNestingLimit(asObject(reply?.message?.result));
  if (tooDeep)
    return {
      code: 'nested-too-deeply',
      message: `The handshake was refused. ${tooDeep}`,
      fix: 'Have the server send less nesting.',
    };
  const rpcError = link.handshake.get('initialize')?.message?.error;
  const cause = rpcError ? rpcErrorProblem(asObject(rpcError)).message : messageOf(error);
  return {
    code: 'handshake-failed',
    message: `The handshake failed. ${cause}`,
    fix: "Check the server's reply, and that it supports the protocol revision that was offered.",
    details: reply && reply.frame.size < 100_000 ? reply.frame.text : link.wire.evidence(),
  };
}

/** A discover result that came after `Client` had given up on it. */
function lateDiscovery({ link, client }: Negotiated): DiscoverResult | undefined {
  const result = asObject(link.handshake.get('server/discover')?.message?.result);
  const isModern = Array.isArray(result.supportedVersions) && result.supportedVersions.includes(MODERN);
  const wasEnveloped = link.wire.kind === 'stdio' && link.handshake.has('initialize');
  return isModern && wasEnveloped && client.getProtocolEra() !== 'modern' ? (result as DiscoverResult) : undefined;
}

async function shakeHands(negotiated: Negotiated, timeout: number): Promise<void> {
  const { link, client } = negotiated;
  try {
    await client.connect(link.newTransport(), { timeout });
  } catch (error) {
    // A server that read both requests at once may refuse `initialize` just before it answers the probe.
    const isProbeOpen = (): boolean => link.handshake.has('initialize') && link.isProbeSilent && !link.lostTo;
    for (let waited = 0; isProbeOpen() && waited < LATE_PROBE_MS; waited += 10) await delay(10);
    const discover = lateDiscovery(negotiated);
    if (!discover) throw error;
    await client.connect(link.newTransport(), { prior: { kind: 'modern', discover } });
  }
}

/** Starts or reaches the server, and agrees on the newest revision that both sides speak. */
export async function negotiate(
  spec: ServerSpec,
  options: NegotiateOptions,
  features: ClientFeatures,
): Promise<Negotiated> {
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  let latest: Link | undefined;
  const limit = deadline(timeoutMs, () => latest?.oauth?.attendedAt);
  const signal = AbortSignal.any([limit.signal, ...(options.signal ? [options.signal] : [])]);
  let onAbort!: () => void;
  const aborted = new Promise<'aborted'>((resolve) => (onAbort = () => resolve('aborted')));
  signal.addEventListener('abort', onAbort);
  const commandKey = JSON.stringify([spec.command, spec.args, spec.cwd]);
  const pinned = spec.options?.revision;

  async function attempt(era?: 'legacy' | 'modern'): Promise<Negotiated> {
    if (options.signal?.aborted) throw new SondeError(CANCELLED);
    // The server starts up while the SDK loads.
    const link = (latest = await Link.open(spec, options));
    const { createClient, NO_TIMEOUT } = await import('./client.ts');
    const revision: Revision | undefined = era === 'modern' ? MODERN : pinned;
    const client = createClient(features, revision, spec.transport === 'stdio');
    if (era === 'legacy') client.setVersionNegotiation({ mode: 'legacy' });
    const negotiated = { link, client };
    let failure: unknown;
    try {
      const ended = await Promise.race([shakeHands(negotiated, NO_TIMEOUT), aborted, link.whenLost]);
      link.isNegotiated = ended === undefined;
    } catch (error) {
      failure = error;
    }
    // A slow server that offers both eras took `initialize` all the same, so only a new process can be modern.
    const isMisjudged = link.isNegotiated && !pinned && !era && lateDiscovery(negotiated) !== undefined;
    if (link.isNegotiated && !isMisjudged) return negotiated;

    // While it probes, `Client` does not own the transport yet, and would go on to wait for `initialize`.
    await link.detach();
    await client.close();
    await link.wire.close(0);
    if (isMisjudged) return attempt('modern');
    if (signal.aborted) throw new SondeError(options.signal?.aborted ? CANCELLED : noAnswerProblem(link, timeoutMs));
    if (link.lostTo?.code === 'exited-early' && !pinned && !era && !link.handshake.has('initialize')) {
      link.recorder.note(
        'local',
        'event',
        `Trying again as ${NEWEST_LEGACY}, since some older servers exit on server/discover`,
      );
      const legacy = await attempt('legacy');
      exitsOnProbe.add(commandKey);
      return legacy;
    }
    throw ownError(failure) ?? new SondeError(handshakeProblem(link, failure), { cause: failure });
  }

  return attempt(!pinned && exitsOnProbe.has(commandKey) ? 'legacy' : undefined).finally(() => {
    limit.clear();
    // Node keeps a combined signal alive while it has a listener, and with it this whole connection.
    signal.removeEventListener('abort', onAbort);
  });
}
