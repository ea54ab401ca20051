import type { CheckResult, Finding, ProbeReport, ToolReport } from '#shared/doctor/report.ts';
import type { Redactor } from '../secrets/redactor.ts';
import type { Facts, Hit } from './checks/check.ts';
import { CHECKS, HANDSHAKE_CHECK } from './checks/index.ts';
import { judgeCompatibility } from './compatibility/judge.ts';
import type { Neighbour, Observation } from './observation.ts';
import { scoreFindings } from './score.ts';
import { toolFacts } from './tool-facts.ts';

const MAX_EXCERPT = 400;
/** Past the length of any secret, so that the first cut can halve none that the second keeps. */
const MAX_REDACTED = 20_000;

const rounded = (ms: number): number => Math.round(ms * 10) / 10;

function redacted(finding: Finding, redactor: Redactor): Finding {
  const { message, fix, tool, evidence } = finding;
  const whole = evidence.excerpt && redactor.redact(evidence.excerpt.slice(0, MAX_REDACTED));
  // Why a server would not start is usually at the end of what it wrote.
  const limit = finding.rule === HANDSHAKE_CHECK.id ? MAX_REDACTED / 2 : MAX_EXCERPT;
  return {
    ...finding,
    tool: tool && redactor.redact(tool),
    message: redactor.redact(message),
    fix: redactor.redact(fix),
    evidence: {
      ...evidence,
      pointer: evidence.pointer && redactor.redact(evidence.pointer),
      excerpt: whole && whole.length > limit ? `${whole.slice(0, limit)}…` : whole,
    },
  };
}

function toolReports({ tools, trial }: Facts, findings: Finding[]): ToolReport[] {
  const calls = new Map(trial?.calls?.map((call) => [call.tool, call]));
  const faults = new Map<string | null, { worst: ToolReport['verdict']; count: number }>();
  // The findings come with the gravest first.
  for (const { tool, severity } of findings) {
    const { worst = severity, count = 0 } = faults.get(tool) ?? {};
    if (severity !== 'info' && worst !== 'info') faults.set(tool, { worst, count: count + 1 });
  }
  return tools.map(({ name, tokens }) => {
    const { reply, validation } = calls.get(name) ?? {};
    const outputFits = validation && 'valid' in validation ? validation.valid : undefined;
    const call = reply && { outcome: reply.outcome, latencyMs: rounded(reply.latencyMs), outputFits };
    return { name, verdict: faults.get(name)?.worst ?? 'ok', findings: faults.get(name)?.count ?? 0, tokens, call };
  });
}

function latencyOf({ startupMs, trial }: Observation): ProbeReport['latency'] {
  const answered = [trial?.pings, trial?.relists].map((replies) => replies?.filter(({ text }) => text) ?? []);
  const samplesMs = (answered.find((replies) => replies.length > 0) ?? []).map(({ latencyMs }) => rounded(latencyMs));
  const median = samplesMs.toSorted((a, b) => a - b)[Math.floor((samplesMs.length - 1) / 2)];
  return { startupMs: startupMs === undefined ? null : rounded(startupMs), roundTripMs: median ?? null, samplesMs };
}

/** Judges what was seen of a server. It sends nothing, and leaves `configs` empty. */
export function examine(observation: Observation, redactor: Redactor, neighbours: Neighbour[] = []): ProbeReport {
  const { serverName, identity, failure, catalog, transport, trial } = observation;
  const facts = identity && { ...observation, identity, neighbours, tools: catalog.tools.entries.map(toolFacts) };
  const refusal: Hit[] = failure ? [{ message: failure.message, fix: failure.fix, excerpt: failure.details }] : [];
  const runs = CHECKS.map((check) => ({
    check,
    hits: facts ? check.run(facts) : check.id === HANDSHAKE_CHECK.id ? refusal : undefined,
  }));
  const { score, findings } = scoreFindings(
    runs.map(({ check, hits = [] }) => {
      const fallback = check.shownBy && observation[check.shownBy];
      return { check, hits: hits.map((hit) => ({ ...hit, frameId: hit.frameId ?? fallback })) };
    }),
  );
  const tools = facts ? toolReports(facts, findings) : [];
  const hide = (text: string): string => redactor.redact(text);
  return {
    serverName: hide(serverName),
    score,
    findings: findings.map((finding) => redacted(finding, redactor)),
    compatibility: judgeCompatibility(facts, hide),
    configs: {},
    tools: tools.map((tool) => ({ ...tool, name: hide(tool.name) })),
    checks: runs.map(({ check: { id, category, title }, hits }): CheckResult => {
      return { rule: id, category, title, status: !hits ? 'skipped' : hits.length > 0 ? 'found' : 'passed' };
    }),
    server: identity
      ? { name: hide(identity.name), version: hide(identity.version), protocolVersion: identity.protocolVersion }
      : null,
    transport,
    depth: trial?.calls ? 'calls' : trial || !identity ? 'full' : 'passive',
    counts: {
      tools: tools.length,
      resources: catalog.resources.entries.length + catalog.resourceTemplates.entries.length,
      prompts: catalog.prompts.entries.length,
      tokens: tools.reduce((sum, { tokens }) => sum + tokens, 0),
    },
    latency: latencyOf(observation),
    checkedAt: new Date().toISOString(),
  };
}
