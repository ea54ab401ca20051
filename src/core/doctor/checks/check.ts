import type { ServerIdentity } from '#shared/catalog.ts';
import type { Evidence, Severity } from '#shared/doctor/report.ts';
import { formatCount } from '#shared/format.ts';
import type { Reply } from '#shared/reply.ts';
import type { Neighbour, Observation, Trial } from '../observation.ts';
import type { ToolFacts } from '../tool-facts.ts';

/** A server that was connected to. */
export interface Facts extends Observation {
  identity: ServerIdentity;
  tools: ToolFacts[];
  /** The other servers that a client would load beside it. */
  neighbours: Neighbour[];
}

/** One thing that a check found. What it leaves out, it takes from its check. */
export interface Hit extends Evidence {
  message: string;
  tool?: string;
  fix?: string;
  severity?: Severity;
  points?: number;
}

export interface CheckInfo {
  id: string;
  /** What a sound server does. */
  title: string;
  severity: Severity;
  /** What each hit costs. */
  points: number;
  /** The most that all of its hits cost together; `points` unless stated. */
  most?: number;
  fix: string;
  spec?: string;
}

export interface Check extends CheckInfo {
  /** The frame that is the evidence for a hit with none of its own. */
  shownBy?: 'handshakeFrameId' | 'lastFrameId';
  /** Returns undefined where the check does not apply, or lacks what it needs. */
  run(facts: Facts): Hit[] | undefined;
}

const MAX_HITS_PER_TOOL = 5;

export const clause = (path: string, revision = '2026-07-28'): string =>
  `https://modelcontextprotocol.io/specification/${revision}/${path}`;

export function eachTool(find: (tool: ToolFacts, facts: Facts) => Hit[]): Check['run'] {
  return (facts) =>
    facts.tools.flatMap((tool) =>
      find(tool, facts)
        .slice(0, MAX_HITS_PER_TOOL)
        .map((hit) => ({ tool: tool.name, frameId: tool.entry.frameId, ...hit })),
    );
}

/** For a check that needs the requests of a full probe. */
export function onTrial(find: (trial: Trial, facts: Facts) => Hit[] | undefined): Check['run'] {
  return (facts) => facts.trial && find(facts.trial, facts);
}

/** For a check that reports what the recorder noted on frames. */
export function frameHits({ faults }: Pick<Observation, 'faults'>, ...codes: string[]): Hit[] {
  return codes
    .flatMap((code) => faults.get(code) ?? [])
    .map(({ problem, frameId, text, count }) => ({
      message: count > 1 ? `${problem.message} Seen ${formatCount(count)} times.` : problem.message,
      fix: problem.fix,
      frameId,
      excerpt: text,
    }));
}

export function evidenceOf({ responseFrameId, requestFrameId, text }: Reply): Evidence {
  return { frameId: responseFrameId ?? requestFrameId, excerpt: text };
}

/** A name or a value within a message. A long one is left out whole, since half a secret could not be redacted. */
export function quoted(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 200 ? '(too long to show)' : text;
}
