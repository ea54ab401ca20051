import { formatDuration } from '#shared/format.ts';
import type { Reply } from '#shared/reply.ts';
import { onTrial, type Check, type Hit } from './check.ts';

/** The thresholds are coarse, and the fastest sample counts, so that a busy machine costs a sound server nothing. */
export const SLOW_ROUND_TRIP_MS = 1000;
const VERY_SLOW_ROUND_TRIP_MS = 5000;
export const SLOW_START_MS = 10_000;
const VERY_SLOW_START_MS = 25_000;

function slowest(replies: Reply[], what: string): Hit[] {
  const [best] = replies.filter(({ text }) => text).sort((a, b) => a.latencyMs - b.latencyMs);
  if (!best || best.latencyMs <= SLOW_ROUND_TRIP_MS) return [];
  const message = `Even the fastest ${what} took ${formatDuration(best.latencyMs)}.`;
  return [{ message, frameId: best.responseFrameId, points: best.latencyMs > VERY_SLOW_ROUND_TRIP_MS ? 20 : 10 }];
}

export const LATENCY_CHECKS: Check[] = [
  {
    id: 'slow-start',
    shownBy: 'handshakeFrameId',
    title: 'It starts within 10 seconds',
    severity: 'warning',
    points: 5,
    most: 10,
    fix: 'Answer the handshake before loading data or reaching other services. Install the package, so that no start downloads it.',
    run: ({ startupMs = 0 }) => {
      const message = `It took ${formatDuration(startupMs)} to start and answer the handshake.`;
      return startupMs > SLOW_START_MS ? [{ message, points: startupMs > VERY_SLOW_START_MS ? 10 : 5 }] : [];
    },
  },
  {
    id: 'slow-round-trip',
    title: 'It answers within a second',
    severity: 'warning',
    points: 10,
    most: 20,
    fix: 'Keep blocking work off the path that serves requests, and cache the lists.',
    run: onTrial(({ pings, relists }) => [...slowest(relists, 'listing'), ...slowest(pings, 'round trip')].slice(0, 1)),
  },
];
