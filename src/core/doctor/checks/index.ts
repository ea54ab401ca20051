import type { Category } from '#shared/doctor/report.ts';
import { LEAKING_DOCUMENT_CHECK, STALE_DOCUMENT_CHECK } from '../../discovery/site/checks.ts';
import { CALL_CHECK, OUTPUT_CHECK } from './calls.ts';
import { clause, type Check } from './check.ts';
import { FITNESS_CHECKS } from './fitness.ts';
import { LATENCY_CHECKS } from './latency.ts';
import { PROTOCOL_CHECKS } from './protocol.ts';
import { SAFETY_CHECKS } from './safety.ts';
import { SCHEMA_CHECKS } from './schemas.ts';
import { TRANSPORT_CHECKS } from './transport.ts';

/** The other checks run only where this one passes. */
export const HANDSHAKE_CHECK: Check = {
  id: 'handshake',
  shownBy: 'lastFrameId',
  title: 'It starts and completes the handshake',
  severity: 'error',
  points: 100,
  fix: 'Make the server answer the handshake.',
  spec: clause('basic/versioning'),
  run: () => [],
};

const BY_CATEGORY: Record<Category, Check[]> = {
  protocol: [HANDSHAKE_CHECK, ...PROTOCOL_CHECKS, CALL_CHECK, STALE_DOCUMENT_CHECK],
  transport: TRANSPORT_CHECKS,
  safety: [...SAFETY_CHECKS, LEAKING_DOCUMENT_CHECK],
  schemas: [...SCHEMA_CHECKS, OUTPUT_CHECK],
  latency: LATENCY_CHECKS,
  fitness: FITNESS_CHECKS,
};

export const CHECKS: (Check & { category: Category })[] = Object.entries(BY_CATEGORY).flatMap(([category, checks]) =>
  checks.map((check) => ({ ...check, category: category as Category })),
);
