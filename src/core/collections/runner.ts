import {
  type AssertionResult,
  type Collection,
  paramsOf,
  REQUEST_KINDS,
  type RequestResult,
  type SavedRequest,
} from '#shared/collections/model.ts';
import { withTextLines } from '#shared/collections/json-match.ts';
import { type Answer, answerOf } from '#shared/collections/save-as-test.ts';
import { expandJson, expandJsonStrings, expandText, type Scope } from '#shared/collections/variables.ts';
import { jsonAt } from '#shared/json-text.ts';
import { messageOf, problemOf, SondeError } from '#shared/problem.ts';
import { isSecretName, MIN_SECRET_LENGTH } from '#shared/secrets.ts';
import type { Connection } from '../connection/connection.ts';
import type { Redactor } from '../secrets/redactor.ts';
import { checkAssertions } from './assertions.ts';
import { select } from './select.ts';

export interface RunOptions {
  scope: Scope;
  /** Called when a request needs a server that is not running. The runner closes what this opens. */
  connect: (server: string) => Promise<Connection>;
  /** Results pass through it, since they end up in logs and reports. */
  redactor: Pick<Redactor, 'add' | 'redactValue'>;
  /** For each request. */
  timeoutMs?: number;
  /** The indexes of the requests to run. The default is all. */
  only?: number[];
  /** Values from earlier requests. The run adds to it. */
  captured?: Map<string, string>;
  signal?: AbortSignal;
  onResult?: (result: RequestResult) => void;
}

const REQUEST_TIMEOUT_MS = 60_000;
const MAX_DIFF_CHARACTERS = 1_000_000;

function expandedParams({ kind, target, argumentsText }: SavedRequest, scope: Scope): string {
  const expand = kind === 'prompt' ? expandJsonStrings : expandJson;
  return paramsOf({
    kind,
    target: expandText(target, scope),
    argumentsText: argumentsText && expand(argumentsText, scope),
  });
}

async function outputSchemaOf(connection: Connection, tool: string): Promise<string | undefined> {
  const find = (): string | undefined => connection.lists.tools?.entries.find(({ key }) => key === tool)?.text;
  // An earlier request may have added the tool.
  if (!find()) await connection.list('tools');
  return jsonAt(find() ?? '{}', ['outputSchema']);
}

/** Sets the request's variables, and reports those that could not be set. */
function capture(request: SavedRequest, answer: Answer, { scope, captured, redactor }: RunOptions): AssertionResult[] {
  return request.capture.flatMap(({ name, path }) => {
    let message = `The result has nothing at ${path}.`;
    try {
      const { values, text } = select(answer.text, expandText(path, scope));
      if (text !== undefined && values.length > 0) {
        captured?.set(name, text);
        const value: unknown = JSON.parse(text);
        if (isSecretName(name) && typeof value === 'string' && value.length >= MIN_SECRET_LENGTH)
          redactor.add(name, value);
        return [];
      }
    } catch (error) {
      message = messageOf(error);
    }
    return [{ label: `captures {{${name}}}`, passed: false, message }];
  });
}

async function runRequest(
  request: SavedRequest,
  options: RunOptions,
): Promise<Pick<RequestResult, 'latencyMs' | 'assertions'>> {
  const { scope, signal, timeoutMs = REQUEST_TIMEOUT_MS, captured } = options;
  let params: string;
  try {
    params = expandedParams(request, scope);
  } finally {
    // If this request fails, later ones must not run on a value that it was meant to replace.
    for (const { name } of request.capture) captured?.delete(name);
  }
  const connection = await options.connect(request.server);
  const reply = await connection.request(REQUEST_KINDS[request.kind].method, params, { signal, timeoutMs });
  if (reply.problem && reply.outcome !== 'protocol-error') throw new SondeError(reply.problem);
  const { latencyMs } = reply;
  const answer = answerOf(reply.text);
  const outputSchema = (): Promise<string | undefined> => outputSchemaOf(connection, expandText(request.target, scope));
  const uncaptured = capture(request, answer, options);
  return {
    latencyMs,
    assertions: [
      ...(await checkAssertions(request.expect, { ...answer, latencyMs, outputSchema }, scope)),
      ...uncaptured,
    ],
  };
}

function redacted(result: RequestResult, redactor: Pick<Redactor, 'add' | 'redactValue'>): RequestResult {
  const clean = redactor.redactValue(result);
  const cut = (text: string): string =>
    withTextLines(text.slice(0, MAX_DIFF_CHARACTERS)) + (text.length > MAX_DIFF_CHARACTERS ? '\n(cut short)' : '');
  for (const each of clean.assertions)
    each.diff &&= { expected: cut(each.diff.expected), actual: cut(each.diff.actual) };
  return clean;
}

/** Runs the requests in order, for the window and the command alike. One that fails never stops the rest. */
export async function runCollection({ requests }: Collection, options: RunOptions): Promise<RequestResult[]> {
  const { only = [...requests.keys()], captured = new Map<string, string>(), signal } = options;
  const connections = new Map<string, Promise<Connection>>();
  const connect = async (server: string): Promise<Connection> => {
    // A server that a request has crashed is started again. One that never started is not tried again.
    const earlier = await connections.get(server);
    if (earlier && !earlier.link.lostTo) return earlier;
    await earlier?.close();
    const connection = options.connect(server);
    connections.set(server, connection);
    return connection;
  };
  const scope: Scope = { ...options.scope, variable: (name) => captured.get(name) ?? options.scope.variable(name) };
  const results: RequestResult[] = [];
  try {
    for (const index of only) {
      const request = requests[index];
      if (!request || signal?.aborted) break;
      const outcome = await runRequest(request, { ...options, scope, captured, connect }).then(
        (ran) => ({ ...ran, passed: ran.assertions.every(({ passed }) => passed) }),
        (error: unknown) => ({ passed: false, problem: problemOf(error), assertions: [] }),
      );
      if (signal?.aborted) break;
      const result = redacted({ index, name: request.name, ...outcome }, options.redactor);
      results.push(result);
      options.onResult?.(result);
    }
  } finally {
    await Promise.allSettled([...connections.values()].map(async (connection) => (await connection).close()));
  }
  return results;
}
