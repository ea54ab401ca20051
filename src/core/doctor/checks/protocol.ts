import { LIST_KINDS, type CatalogEntry, type ListKind } from '#shared/catalog.ts';
import type { Problem } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '#shared/rpc-errors.ts';
import { LISTS } from '../../connection/lists.ts';
import { isMissingMethod } from '../list-faults.ts';
import { clause, eachTool, evidenceOf, frameHits, onTrial, quoted, type Check, type Facts, type Hit } from './check.ts';

function eachList(find: (kind: ListKind, entries: CatalogEntry[], problem?: Problem) => Hit[]): Check['run'] {
  return ({ catalog }) => LIST_KINDS.flatMap((kind) => find(kind, catalog[kind].entries, catalog[kind].problem));
}

function about(kind: ListKind, { key, frameId }: CatalogEntry, message: string): Hit {
  return kind === 'tools'
    ? { tool: key, frameId, message }
    : { frameId, message: `The ${LISTS[kind].noun} ${quoted(key)}: ${message}` };
}

/** A list that fails hides its entries from every other check, so it costs all that they could. */
function listHit(kind: ListKind, { message, fix, details }: Problem): Hit {
  const { method, capability } = LISTS[kind];
  const named = message.includes(method) ? message : `${method} failed. ${message}`;
  return {
    message: named,
    fix,
    pointer: `/capabilities/${capability}`,
    excerpt: details,
    points: kind === 'tools' ? 100 : 60,
  };
}

/** Undefined where the connection was lost first, which is a finding of its own. */
function answered(reply: Reply | undefined, { failure }: Facts): Reply | undefined {
  return reply?.outcome === 'failed' && failure && reply.problem?.code !== 'timeout' ? undefined : reply;
}

const whatCame = ({ error, result, problem }: Reply): string =>
  error
    ? `error ${quoted(error.code)}`
    : result
      ? 'a result'
      : problem?.code === 'timeout'
        ? 'no answer'
        : 'no JSON-RPC answer';

export const PROTOCOL_CHECKS: Check[] = [
  {
    id: 'server-info',
    shownBy: 'handshakeFrameId',
    title: 'The handshake gives a name and a version',
    severity: 'warning',
    points: 2,
    fix: 'Give "serverInfo" a name and a version.',
    spec: clause('basic#_meta'),
    run: ({ identity: { name, version } }) =>
      name && version
        ? []
        : [{ message: `The server gives no ${name ? 'version' : 'name'} of its own.`, pointer: '/serverInfo' }],
  },
  {
    id: 'list-failed',
    shownBy: 'handshakeFrameId',
    title: 'Declared lists can be read',
    severity: 'error',
    points: 100,
    fix: 'Answer every list request.',
    spec: clause('server/tools#capabilities'),
    run: eachList((kind, _, problem) =>
      problem && !isMissingMethod(problem) && problem.code !== 'endless-paging' ? [listHit(kind, problem)] : [],
    ),
  },
  {
    id: 'paging',
    title: 'Paging comes to an end',
    severity: 'error',
    points: 100,
    fix: 'Leave "nextCursor" out of the last page.',
    spec: clause('server/utilities/pagination#implementation-guidelines'),
    run: eachList((kind, entries, problem) =>
      problem?.code === 'endless-paging'
        ? [{ ...listHit(kind, problem), pointer: '/nextCursor', frameId: entries.at(-1)?.frameId }]
        : [],
    ),
  },
  {
    id: 'capability-unmet',
    shownBy: 'handshakeFrameId',
    title: 'Declared capabilities exist',
    severity: 'error',
    points: 10,
    most: 20,
    fix: 'Implement the method, or stop declaring the capability.',
    spec: clause('server/tools#capabilities'),
    run: eachList((kind, _, problem) => {
      const { capability, method } = LISTS[kind];
      const message = `The server declares "${capability}", but does not know ${method}.`;
      return problem && isMissingMethod(problem)
        ? [{ message, pointer: `/capabilities/${capability}`, excerpt: problem.message }]
        : [];
    }),
  },
  {
    id: 'capability-undeclared',
    title: 'What it offers is declared',
    severity: 'error',
    points: 15,
    most: 30,
    fix: 'Declare the capability in the handshake: clients do not ask for what is not declared.',
    spec: clause('server/tools#capabilities'),
    run: onTrial(({ undeclared }, { catalog }) =>
      undeclared.map((kind) => ({
        message: `${LISTS[kind].method} has entries, but "${LISTS[kind].capability}" is not declared.`,
        frameId: catalog[kind].entries[0]?.frameId,
      })),
    ),
  },
  {
    id: 'entry-malformed',
    title: 'Entries have the required fields',
    severity: 'error',
    points: 15,
    most: 45,
    fix: 'Correct the entry: many clients reject the whole list for it.',
    spec: clause('server/tools#tool'),
    run: eachList((kind, entries) =>
      entries.flatMap((entry) =>
        entry.problem ? [{ ...about(kind, entry, entry.problem), excerpt: entry.text }] : [],
      ),
    ),
  },
  {
    id: 'name-duplicate',
    title: 'Names are unique',
    severity: 'error',
    points: 10,
    most: 20,
    fix: 'Rename or remove one. If both come from paging, make the pages not overlap.',
    spec: clause('server/tools#tool-names'),
    run: eachList((kind, entries) => {
      const counts = new Map<string, number>();
      return entries
        .filter(({ key }) => counts.set(key, (counts.get(key) ?? 0) + 1).get(key) === 2)
        .map((entry) => about(kind, entry, 'It is listed more than once, so clients cannot tell which is meant.'))
        .map((hit): Hit => (kind === 'tools' ? hit : { ...hit, severity: 'warning', points: 2 }));
    }),
  },
  {
    id: 'name-invalid',
    title: 'Tool names are well formed',
    severity: 'warning',
    points: 4,
    most: 12,
    fix: 'Use 1 to 128 of A-Z, a-z, 0-9, "_", "-" and ".". Up to 46, with no dot, suits the most clients.',
    spec: clause('server/tools#tool-names'),
    run: eachTool(({ name, entry }) => {
      if (name !== entry.value.name || /^[\w.-]{1,128}$/.test(name)) return [];
      const stray = /[^\w.-]/u.exec(name)?.[0];
      return [
        {
          message: stray ? `Its name holds ${quoted(stray)}.` : `Its name has ${name.length} characters.`,
          pointer: '/name',
        },
      ];
    }),
  },
  {
    id: 'unknown-method',
    title: 'An unknown method gets error -32601',
    severity: 'error',
    points: 8,
    fix: 'Answer any request whose method you do not know with error -32601. Clients probe for features that way.',
    spec: 'https://www.jsonrpc.org/specification#error_object',
    run: onTrial(({ unknownMethod }, facts) => {
      const reply = answered(unknownMethod, facts);
      if (!reply || reply.error?.code === METHOD_NOT_FOUND) return reply && [];
      const hit = { message: `An unknown method got ${whatCame(reply)}.`, ...evidenceOf(reply) };
      return [reply.error ? { ...hit, severity: 'warning', points: 2 } : hit];
    }),
  },
  {
    id: 'bad-cursor',
    title: 'A bad cursor gets error -32602',
    severity: 'warning',
    points: 2,
    fix: 'Answer a cursor that you did not give out with error -32602.',
    spec: clause('server/utilities/pagination#error-handling'),
    run: onTrial(({ badCursor }, facts) => {
      const reply = answered(badCursor?.reply, facts);
      if (!badCursor || !reply) return undefined;
      // A server that never gives out a cursor has none to check, and the official SDKs pass over it.
      const isHarmless = reply.result && facts.catalog[badCursor.kind].pages === 1;
      if (reply.error?.code === INVALID_PARAMS || isHarmless) return [];
      return [
        {
          message: `${LISTS[badCursor.kind].method} with a made-up cursor got ${whatCame(reply)}.`,
          ...evidenceOf(reply),
        },
      ];
    }),
  },
  {
    id: 'ping',
    title: 'It answers a ping',
    severity: 'warning',
    points: 3,
    fix: 'Answer "ping" with an empty result. Some clients disconnect from a server that does not.',
    spec: clause('basic/utilities/ping#behavior-requirements', '2025-11-25'),
    run: onTrial(({ pings }, facts) => {
      const reply = facts.identity.era === 'legacy' ? answered(pings[0], facts) : undefined;
      // A reply that is broken on the wire has a finding of its own.
      const isRefused = reply?.outcome === 'protocol-error' || reply?.problem?.code === 'timeout';
      return reply && (isRefused ? [{ message: `A ping got ${whatCame(reply)}.`, ...evidenceOf(reply) }] : []);
    }),
  },
  {
    id: 'response-id',
    title: 'Each request gets one response, with its own id',
    severity: 'error',
    points: 15,
    fix: "Answer each request once, with the request's id unchanged.",
    spec: clause('basic#responses'),
    run: (facts) => frameHits(facts, 'unknown-id', 'answered-twice'),
  },
  {
    id: 'message-invalid',
    title: 'Messages are valid JSON-RPC',
    severity: 'error',
    points: 15,
    fix: 'Correct the message.',
    spec: clause('basic#messages'),
    run: (facts) => frameHits(facts, 'invalid-message'),
  },
];
