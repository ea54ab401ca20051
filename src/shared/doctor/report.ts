import type { ServerIdentity } from '../catalog.ts';
import { formatDuration, plural } from '../format.ts';
import { groupBy } from '../group-by.ts';
import type { Outcome } from '../reply.ts';
import type { TransportKind } from '../server.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

export const CATEGORIES = ['schemas', 'protocol', 'transport', 'latency', 'fitness', 'safety'] as const;
export type Category = (typeof CATEGORIES)[number];

export interface Evidence {
  /** The frame of the traffic that shows it. */
  frameId?: number;
  /** A JSON Pointer into the tool's definition, or the entry's. */
  pointer?: string;
  excerpt?: string;
}

export interface Finding {
  rule: string;
  severity: Severity;
  /** Null where it is not about one tool. */
  tool: string | null;
  message: string;
  fix: string;
  category: Category;
  /** What it costs. The points of a report's findings add up to 100 less its score. */
  points: number;
  evidence: Evidence;
  /** The clause that it rests on, as a URL. */
  spec?: string;
}

export interface CheckResult {
  rule: string;
  category: Category;
  /** What a sound server does. */
  title: string;
  status: 'passed' | 'found' | 'skipped';
}

export interface ToolReport {
  name: string;
  verdict: 'ok' | 'warning' | 'error';
  /** Its errors and warnings. */
  findings: number;
  tokens: number;
  /** Only for a read-only tool, when calls were asked for. `outputFits` is absent where there was nothing to check. */
  call?: { outcome: Outcome; latencyMs: number; outputFits?: boolean };
}

export type ClientStatus = 'ok' | 'degraded' | 'broken' | 'unknown';

export const CLIENT_STATUS_LABELS: Record<ClientStatus, string> = {
  ok: 'no known problem',
  degraded: 'degraded',
  broken: 'broken',
  unknown: 'unknown',
};

/**
 * `fatal`: none of the server's tools work. `lost`: the named tools do not. `altered`: they work, changed.
 * `unsure`: the source is doubtful or silent. `note`: it holds only in some set-ups or for most sound servers, and changes
 * no status.
 */
export type Effect = 'fatal' | 'lost' | 'altered' | 'unsure' | 'note';

export interface CompatibilityReason {
  rule: string;
  effect: Effect;
  message: string;
  /** The tools that cause it; empty where the server as a whole does. */
  tools: string[];
  source: string;
  /** Of the report, or of the copy that was read; null where the source has none. */
  date: string | null;
}

export interface ClientCompatibility {
  client: string;
  status: ClientStatus;
  reasons: CompatibilityReason[];
  survivingTools: number;
  /** Whether any confirmed rule tells how this client treats tools. */
  hasRules: boolean;
}

export interface ProbeReport {
  serverName: string;
  score: number;
  findings: Finding[];
  compatibility: ClientCompatibility[];
  /** Ready to paste, by client id, with placeholders for secrets. */
  configs: Record<string, string>;
  tools: ToolReport[];
  checks: CheckResult[];
  /** Null where it could not be connected to. */
  server: Pick<ServerIdentity, 'name' | 'version' | 'protocolVersion'> | null;
  transport: TransportKind;
  /** `passive` sent nothing beyond connecting and listing. `calls` also called the read-only tools. */
  depth: 'passive' | 'full' | 'calls';
  counts: { tools: number; resources: number; prompts: number; tokens: number };
  latency: { startupMs: number | null; roundTripMs: number | null; samplesMs: number[] };
  /** ISO 8601. */
  checkedAt: string;
}

export function scoreGrade(score: number): 'good' | 'fair' | 'poor' {
  return score >= 90 ? 'good' : score >= 60 ? 'fair' : 'poor';
}

/** How each tool fares in one client: the cells of a row of the matrix. */
export function toolStatuses({ reasons, hasRules }: ClientCompatibility): (tool: string) => ClientStatus {
  const affected = (effect: Effect): ((tool: string) => boolean) => {
    const lists = reasons.filter((reason) => reason.effect === effect).map(({ tools }) => tools);
    const names = new Set(lists.flat());
    const isEvery = lists.some((tools) => tools.length === 0 || effect === 'fatal');
    return (tool) => isEvery || names.has(tool);
  };
  const [fatal, lost, altered, unsure] = [affected('fatal'), affected('lost'), affected('altered'), affected('unsure')];
  return (tool) => {
    if (fatal(tool) || lost(tool)) return 'broken';
    return altered(tool) ? 'degraded' : unsure(tool) || !hasRules ? 'unknown' : 'ok';
  };
}

/** Findings by rule, in the report's order. */
export function groupByRule(findings: Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, ({ rule }) => rule).values()];
}

export const pointsOf = (findings: Finding[]): number => findings.reduce((sum, { points }) => sum + points, 0);

/** `2 errors, 1 warning`. */
export function summarizeFindings(findings: Finding[]): string {
  const counts = SEVERITIES.map(
    (severity) => [findings.filter((each) => each.severity === severity).length, severity] as const,
  );
  const named = counts
    .filter(([count]) => count > 0)
    .map(([count, severity]) => plural(count, severity === 'info' ? 'hint' : severity));
  return named.join(', ') || 'no findings';
}

/** The facts of a report's heading, such as `stdio` and `6 tools`. */
export function reportFacts({ server, transport, counts, latency }: ProbeReport): string[] {
  if (!server) return [transport];
  return [
    `${server.name} ${server.version}`.trim(),
    `${transport}, ${server.protocolVersion}`,
    `${plural(counts.tools, 'tool')} (≈${plural(counts.tokens, 'token')})`,
    counts.resources > 0 ? plural(counts.resources, 'resource') : '',
    counts.prompts > 0 ? plural(counts.prompts, 'prompt') : '',
    latency.startupMs === null ? '' : `start-up ${formatDuration(latency.startupMs)}`,
    latency.roundTripMs === null ? '' : `round trip ${formatDuration(latency.roundTripMs)}`,
  ].filter(Boolean);
}

/** `14 ms, output fits`, or nothing for a tool that was not called. */
export function callLabel({ call }: ToolReport): string {
  if (!call) return '';
  const fit = call.outputFits === undefined ? '' : call.outputFits ? ', output fits' : ', output does not fit';
  return `${formatDuration(call.latencyMs)}${call.outcome === 'ok' ? fit : `, ${call.outcome.replace('-', ' ')}`}`;
}

export const COMPATIBILITY_CAVEAT = "From the clients' docs, source and bug reports. Sonde does not run the clients.";

export function gravestFirst(tools: ToolReport[]): ToolReport[] {
  const rank = { error: 0, warning: 1, ok: 2 };
  return tools.toSorted((a, b) => rank[a.verdict] - rank[b.verdict]);
}
