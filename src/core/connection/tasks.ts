import { setTimeout as delay } from 'node:timers/promises';
import { asObject, asString, type JsonObject, entryNamed } from '#shared/catalog.ts';
import { jsonAt, jsonObject, tryParseJson, withMembers } from '#shared/json-text.ts';
import { SondeError } from '#shared/problem.ts';
import type { Reply } from '#shared/reply.ts';
import type { Send } from './client-features/rounds.ts';
import type { Connection, RequestOptions } from './connection.ts';
import { rpcErrorProblem } from './reply.ts';

const POLL_MS = { least: 50, usual: 1000, most: 60_000 };
const CANCEL_TIMEOUT_MS = 2000;
const STATUSES = new Set<unknown>(['working', 'input_required', 'completed', 'failed', 'cancelled']);

const isRunning = ({ status }: JsonObject): boolean => status === 'working' || status === 'input_required';

function pollDelay({ pollIntervalMs, pollInterval }: JsonObject): number {
  const hint = pollIntervalMs ?? pollInterval;
  return typeof hint === 'number' ? Math.min(POLL_MS.most, Math.max(POLL_MS.least, hint)) : POLL_MS.usual;
}

/** The task's last state, as the reply that the call would have had with no task. */
function inlinedOutcome(reply: Reply): Reply {
  const task = asObject(reply.result);
  const member = task.status === 'completed' ? 'result' : 'error';
  const inner = jsonAt(reply.text, ['result', member]);
  if (inner === undefined) {
    const message = `The task is ${String(task.status)}, but has no "${member}".`;
    return { ...reply, outcome: 'broken', problem: { code: 'invalid-task', message, fix: 'Add it to tasks/get.' } };
  }
  const text = jsonObject({ jsonrpc: '"2.0"', id: jsonAt(reply.text, ['id']), [member]: inner });
  const value = asObject(task[member]);
  return member === 'result'
    ? { ...reply, text, result: value, outcome: value.isError === true ? 'tool-error' : 'ok' }
    : { ...reply, text, result: undefined, error: value, outcome: 'protocol-error', problem: rpcErrorProblem(value) };
}

/** Polls a task to its end. In 2025-11-25 `tasks/result` brings its questions and its result; later `tasks/get` does. */
async function watch(connection: Connection, send: Send, first: Reply, options: RequestOptions): Promise<Reply> {
  const isModern = connection.identity.era === 'modern';
  const signal = connection.features.until(options.signal);
  let task = asObject(isModern ? first.result : first.result?.task);
  const id = String(task.taskId);
  const handle = JSON.stringify({ taskId: id });
  const answered = new Set<string>();
  let [reply, result]: [Reply, Promise<Reply> | undefined] = [first, undefined];
  for (;;) {
    if (!STATUSES.has(task.status)) {
      const message = `The task has no known "status": ${JSON.stringify(task.status)}.`;
      const fix = `Use one of ${[...STATUSES].join(', ')}.`;
      return { ...reply, outcome: 'broken', problem: { code: 'invalid-task', message, fix } };
    }
    const statusMessage = asString(task.statusMessage);
    options.onProgress?.({ progress: 0, message: statusMessage, task: { id, status: String(task.status) } });
    if (task.status === 'cancelled') {
      const problem = { code: 'task-cancelled', message: 'The server cancelled the task.', fix: statusMessage ?? '' };
      return { ...reply, outcome: 'cancelled', problem };
    }
    if (!isModern && task.status !== 'working') result ??= send('tasks/result', handle);
    if (!isRunning(task) && (result || reply !== first)) return result ?? inlinedOutcome(reply);
    // A request stays listed until the server has taken its answer in.
    const fresh = Object.keys(asObject(task.inputRequests)).filter((key) => !answered.has(key));
    if (isModern && fresh.length > 0) {
      const requests = fresh.map((key) => [key, jsonAt(reply.text, ['result', 'inputRequests', key])]);
      const inputResponses = await connection.features.answerAll(jsonObject(Object.fromEntries(requests)), signal);
      const updated = await send('tasks/update', withMembers(handle, { inputResponses }));
      if (updated.outcome !== 'ok') return updated;
      for (const key of fresh) answered.add(key);
    } else if (isRunning(task)) {
      const early = await Promise.race([delay(pollDelay(task), undefined, { signal }), ...(result ? [result] : [])]);
      if (early) return early;
    }
    reply = await send('tasks/get', handle);
    if (!reply.result) return reply;
    task = reply.result;
  }
}

async function requiresTask(connection: Connection, paramsText: string, mayList: boolean): Promise<boolean> {
  const { era, capabilities } = connection.identity;
  if (era !== 'legacy' || !asObject(asObject(asObject(capabilities.tasks).requests).tools).call) return false;
  const { name, task } = asObject(tryParseJson(paramsText));
  const tools = connection.lists.tools ?? (mayList ? await connection.list('tools') : undefined);
  const execution = entryNamed(tools, name)?.value.execution;
  return task === undefined && asObject(execution).taskSupport === 'required';
}

/** Calls a tool, and follows the task that it may start, in either design. Giving up cancels the task. */
export async function callTool(
  connection: Connection,
  send: Send,
  paramsText: string,
  options: RequestOptions,
): Promise<Reply> {
  const asTask = (): Promise<Reply> => send('tools/call', withMembers(paramsText, { task: '{}' }));
  const isKnown = await requiresTask(connection, paramsText, false);
  let reply = await (isKnown ? asTask() : send('tools/call', paramsText));
  // A server turns such a tool's plain call down unrun, so only then is the list worth a round trip.
  const wasTurnedDown = !isKnown && (reply.outcome === 'tool-error' || reply.outcome === 'protocol-error');
  if (wasTurnedDown && (await requiresTask(connection, paramsText, true))) reply = await asTask();

  const { result = {} } = reply;
  const isModern = connection.identity.era === 'modern';
  const { taskId } = asObject(isModern ? result.resultType === 'task' && result : !result.content && result.task);
  if (typeof taskId !== 'string') return reply;
  let isRefused = false;
  try {
    return await watch(connection, send, reply, options);
  } catch (error) {
    isRefused = error instanceof SondeError;
    throw error;
  } finally {
    if (isRefused || options.signal?.aborted)
      await connection.request('tasks/cancel', JSON.stringify({ taskId }), { timeoutMs: CANCEL_TIMEOUT_MS });
  }
}
