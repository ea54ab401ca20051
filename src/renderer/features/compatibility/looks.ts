import type { ClientStatus } from '#shared/doctor/report.ts';

/** Each status has a sign of its own, so that colour is never the only cue. */
export const STATUS_LOOKS: Record<ClientStatus, { sign: string; tone: string }> = {
  broken: { sign: '✕', tone: 'text-bad' },
  degraded: { sign: '!', tone: 'text-warn' },
  ok: { sign: '✓', tone: 'text-ok' },
  unknown: { sign: '?', tone: 'text-muted' },
};
