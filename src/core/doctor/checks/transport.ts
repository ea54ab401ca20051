import { CUT_OFF } from '../frame-faults.ts';
import { clause, frameHits, onTrial, type Check, type Hit } from './check.ts';

const onStdio =
  (run: Check['run']): Check['run'] =>
  (facts) =>
    facts.transport === 'stdio' ? run(facts) : undefined;
const onHttp =
  (run: Check['run']): Check['run'] =>
  (facts) =>
    facts.transport === 'stdio' ? undefined : run(facts);

export const TRANSPORT_CHECKS: Check[] = [
  {
    id: 'stdout-noise',
    title: 'Only messages go to stdout',
    severity: 'error',
    points: 15,
    fix: 'Log to stderr.',
    spec: clause('basic/transports/stdio'),
    run: onStdio((facts) => frameHits(facts, 'stdout-noise', 'joined-frames')),
  },
  {
    id: 'invalid-json',
    title: 'Messages are valid JSON, in UTF-8',
    severity: 'error',
    points: 15,
    fix: 'Write each message with a JSON encoder.',
    spec: clause('basic#messages'),
    run: (facts) => frameHits(facts, 'invalid-json', 'invalid-utf8', 'not-json-rpc'),
  },
  {
    id: 'connection-dropped',
    shownBy: 'lastFrameId',
    title: 'The connection stays up',
    severity: 'error',
    // As much as all the checks that a drop cuts short, so that mending it cannot lower the score.
    points: 50,
    fix: 'Keep serving after any request, and answer it with an error if need be.',
    run: (facts) => {
      const { failure } = facts;
      return failure
        ? [{ message: failure.message, fix: failure.fix, excerpt: failure.details }]
        : frameHits(facts, CUT_OFF, 'unfinished-event');
    },
  },
  {
    id: 'unclean-exit',
    shownBy: 'lastFrameId',
    title: 'It exits cleanly when stdin closes',
    severity: 'warning',
    points: 3,
    fix: 'When stdin ends, stop timers and listeners and exit with status 0, or the server may outlive its client.',
    spec: clause('basic/transports/stdio#shutdown'),
    run: onStdio(
      onTrial(({ end }) => {
        if (!end) return undefined;
        if (!end.exitedOnEof)
          return [{ message: 'The server kept running after its stdin closed, and had to be ended.' }];
        return end.exitCode
          ? [{ message: `The server exited with status ${end.exitCode} when its stdin closed.` }]
          : [];
      }),
    ),
  },
  {
    id: 'http-status',
    title: 'HTTP statuses are right',
    severity: 'error',
    points: 10,
    fix: 'Send a result with 200.',
    spec: clause('basic/transports/streamable-http#sending-messages'),
    run: onHttp((facts) => [
      ...frameHits(facts, 'http-status', 'no-answer', 'html-page'),
      ...frameHits(facts, 'http-accepted').map((hit): Hit => ({ ...hit, severity: 'warning', points: 2 })),
    ]),
  },
  {
    id: 'content-type',
    title: 'Replies are JSON or an event stream',
    severity: 'error',
    points: 15,
    fix: 'Send Content-Type: application/json.',
    spec: clause('basic/transports/streamable-http#sending-messages'),
    run: onHttp((facts) => frameHits(facts, 'wrong-content-type')),
  },
];
