import type { JsonObject } from '#shared/catalog.ts';
import { withMembers } from '#shared/json-text.ts';
import { messageOf } from '#shared/problem.ts';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '#shared/rpc-errors.ts';
import { Refusal } from './question.ts';

export const RELATED_TASK = 'io.modelcontextprotocol/related-task';
const MAX_TASKS = 1000;

export const relatedTo = (taskId: unknown): { _meta: string } => ({
  _meta: JSON.stringify({ [RELATED_TASK]: { taskId } }),
});

interface Served {
  task: {
    taskId: string;
    status: 'working' | 'completed' | 'failed' | 'cancelled';
    statusMessage?: string;
    createdAt: string;
    lastUpdatedAt: string;
    ttl: null;
    pollInterval: number;
  };
  result: Promise<string>;
  cancel: AbortController;
}

function settle({ task }: Served, status: Served['task']['status'], statusMessage?: string): void {
  if (task.status === 'working')
    Object.assign(task, { status, statusMessage, lastUpdatedAt: new Date().toISOString() });
}

/** In 2025-11-25 a server may have the client run an elicitation or a sampling as a task, and poll for it. */
export class ServedTasks {
  readonly #tasks = new Map<unknown, Served>();

  start(work: (signal: AbortSignal) => Promise<string>): string {
    const [taskId, now, cancel] = [crypto.randomUUID(), new Date().toISOString(), new AbortController()];
    const served: Served = {
      task: { taskId, status: 'working', createdAt: now, lastUpdatedAt: now, ttl: null, pollInterval: 1000 },
      result: work(cancel.signal),
      cancel,
    };
    served.result.then(
      () => settle(served, 'completed'),
      (error: unknown) => settle(served, 'failed', messageOf(error)),
    );
    if (this.#tasks.set(taskId, served).size > MAX_TASKS) this.#tasks.delete(this.#tasks.keys().next().value);
    return JSON.stringify({ task: served.task });
  }

  async answer(method: string, { taskId }: JsonObject): Promise<string> {
    if (method === 'tasks/list') return JSON.stringify({ tasks: [...this.#tasks.values()].map(({ task }) => task) });
    const served = this.#tasks.get(taskId);
    if (!served) throw new Refusal('There is no such task.', '', INVALID_PARAMS);
    if (method === 'tasks/result') return withMembers(await served.result, relatedTo(taskId));
    if (method === 'tasks/cancel') {
      if (served.task.status !== 'working') throw new Refusal('The task has already ended.', '', INVALID_PARAMS);
      settle(served, 'cancelled');
      served.cancel.abort();
    } else if (method !== 'tasks/get') throw new Refusal('Method not found', '', METHOD_NOT_FOUND);
    return JSON.stringify(served.task);
  }
}
