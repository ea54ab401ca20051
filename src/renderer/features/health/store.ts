import { create } from 'zustand';
import type { Health } from '#shared/contract/doctor.ts';
import { scoreGrade, type ProbeReport } from '#shared/doctor/report.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { useRequest, type Requested } from '#renderer/app/use-request.ts';
import type { Tone } from '#renderer/ui/Badge.tsx';

type Known = Health & { flags?: Map<string, { findings: number; verdict: 'warning' | 'error' }> };

const UNKNOWN: Known = {};
const useHealths = create<Record<string, Known>>(() => ({}));

/** The filter of the findings list, by server, which other views can set. */
export const useFindingFilters = create<Record<string, string>>(() => ({}));

/** By server, whether a full probe also calls its read-only tools. It is off again at each launch. */
export const useCallsReadOnly = create<Record<string, boolean | undefined>>(() => ({}));

function store(id: string, health: Health): void {
  const flags = new Map(health.flagged?.map(([name, findings, verdict]) => [name, { findings, verdict }]));
  useHealths.setState({ [id]: { ...health, flags } });
}

export async function followHealth(): Promise<void> {
  onEvent('doctor.health', ({ id, health }) => store(id, health));
  for (const [id, health] of Object.entries(await api.doctor.all())) store(id, health);
}

export const healthOf = (id: string): Known => useHealths.getState()[id] ?? UNKNOWN;

export function useHealth(id: string): Known {
  return useHealths((all) => all[id] ?? UNKNOWN);
}

export function useReport(id: string): Requested<ProbeReport | null> {
  return useRequest([id, useHealth(id).version], () => api.doctor.report(id));
}

export function runProbe(serverId: string): Promise<void> {
  return api.doctor.probe({ serverId, callReadOnly: useCallsReadOnly.getState()[serverId] ?? false });
}

export function showFindings(serverId: string, filter: string): void {
  useFindingFilters.setState({ [serverId]: filter });
  showServer(serverId, 'health');
}

export async function saveReport(id: string): Promise<void> {
  if (await api.doctor.saveReport(id)) showNote('Report saved');
}

export function scoreTone(score: number): Tone {
  return ({ good: 'ok', fair: 'warn', poor: 'bad' } as const)[scoreGrade(score)];
}
