import { z } from 'zod';
import { MAX_INTERVAL_MS, MIN_INTERVAL_MS, type Alert, type History, type Sample } from '../doctor/monitor.ts';
import type { Problem } from '../problem.ts';
import { takes } from './index.ts';

export interface MonitorState {
  everyMs: number;
  /** Why it is not running, such as a command that has changed. */
  paused?: Problem;
  last?: Sample;
}

export interface AlertSettings {
  notify: boolean;
  /** Only the host, since the rest of the URL is often a secret. */
  webhookHost?: string;
}

const serverId = z.string();

export const channels = {
  /** The first call resumes the monitors of the last run. */
  all: takes(z.void()).gives<Record<string, MonitorState>>(),
  start: takes(z.object({ serverId, everyMs: z.number().min(MIN_INTERVAL_MS).max(MAX_INTERVAL_MS) })).gives(),
  stop: takes(serverId).gives(),
  history: takes(serverId).gives<History>(),
  clearHistory: takes(serverId).gives(),
  alertSettings: takes(z.void()).gives<AlertSettings>(),
  /** An absent webhook stays as it is, and null removes it. */
  changeAlertSettings: takes(z.object({ notify: z.boolean(), webhook: z.string().nullish() })).gives(),
};

declare module './index.ts' {
  interface Contract {
    monitor: typeof channels;
  }
  interface Events {
    'monitor.states': Record<string, MonitorState>;
    'monitor.sample': { id: string; sample: Sample; alerts: Alert[] };
  }
}
