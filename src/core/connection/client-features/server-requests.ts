import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import { asObject, isObject, type JsonObject } from '#shared/catalog.ts';
import type { Frame } from '#shared/frame.ts';
import { compactJson, jsonAt, jsonObject, withMembers } from '#shared/json-text.ts';
import { messageOf, type Problem } from '#shared/problem.ts';
import { INTERNAL_ERROR } from '#shared/rpc-errors.ts';
import type { Link } from '../link.ts';
import type { ClientFeatures } from './features.ts';
import { Refusal } from './question.ts';
import { relatedTo, RELATED_TASK, ServedTasks } from './served-tasks.ts';

const NOT_IN_THIS_REVISION: Problem = {
  code: 'server-request',
  message: 'The server sent a request, which revision 2026-07-28 does not allow. It gets no answer.',
  fix: 'Ask for input with a result whose "resultType" is "input_required".',
};

/** Answers the requests that a server may send up to 2025-11-25. `Client` would respell their values. */
export class ServerRequests {
  isModern = false;
  readonly #features: ClientFeatures;
  readonly #tasks = new ServedTasks();
  readonly #open = new Map<string | undefined, AbortController>();

  constructor(features: ClientFeatures) {
    this.#features = features;
  }

  async serve(frame: Frame, message: JsonObject, link: Link): Promise<void> {
    const { rpcId, method } = frame;
    if (this.isModern) {
      link.recorder.note('in', 'event', NOT_IN_THIS_REVISION.message, { finding: NOT_IN_THIS_REVISION, method });
      return;
    }
    const withdrawal = new AbortController();
    this.#open.set(rpcId, withdrawal);
    const outcome = await this.#resultFor(frame, asObject(message.params), withdrawal.signal).then(
      (result) => ({ result: compactJson(result) }),
      (error: unknown) => ({
        error: JSON.stringify({
          code: error instanceof Refusal ? error.rpcCode : INTERNAL_ERROR,
          message: messageOf(error),
        }),
      }),
    );
    this.#open.delete(rpcId);
    if (this.#features.until(withdrawal.signal).aborted) return;
    const text = jsonObject({ jsonrpc: '"2.0"', id: rpcId, ...outcome });
    // A failure to send stands in the traffic.
    await link.wire.send(JSON.parse(text) as JSONRPCMessage, text).catch(() => undefined);
  }

  onNotification(method: string, { requestId }: JsonObject): void {
    if (method === 'notifications/cancelled') this.#open.get(JSON.stringify(requestId))?.abort();
  }

  async #resultFor({ method = '', text }: Frame, params: JsonObject, signal: AbortSignal): Promise<string> {
    if (method === 'ping') return '{}';
    const servesTasks = this.#features.capabilities.tasks !== undefined;
    if (servesTasks && method.startsWith('tasks/')) return this.#tasks.answer(method, params);
    const question = { method, params: jsonAt(text, ['params']) ?? '{}' };
    if (servesTasks && isObject(params.task))
      return this.#tasks.start((cancelled) => this.#features.answer(question, cancelled));
    const result = await this.#features.answer(question, signal);
    const { taskId } = asObject(asObject(params._meta)[RELATED_TASK]);
    return taskId === undefined ? result : withMembers(result, relatedTo(taskId));
  }
}
