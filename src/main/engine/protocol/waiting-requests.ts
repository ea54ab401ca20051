import type { WaitingRequest } from '#shared/contract/requests.ts';
import { type Ask, Refusal } from '#core/connection/client-features/question.ts';
import type { Engine } from '../engine.ts';

const MAX_WAITING = 50;

interface Waiting {
  request: WaitingRequest;
  params: string;
  /** Null rejects it. */
  answer: (result: string | null) => void;
}

interface WaitingRequests {
  byId: Map<number, Waiting>;
  list: () => WaitingRequest[];
  askFor: (serverId: string, serverName: string) => Ask;
}

/** The servers' questions that wait for the user, oldest first. */
export function waitingRequests(engine: Engine): WaitingRequests {
  const byId = new Map<number, Waiting>();
  const list = (): WaitingRequest[] => [...byId.values()].map(({ request }) => request);
  let lastId = 0;

  const askFor: WaitingRequests['askFor'] =
    (serverId, serverName) =>
    async ({ method, params }, signal) => {
      signal.throwIfAborted();
      if (list().filter((request) => request.serverId === serverId).length >= MAX_WAITING)
        throw new Refusal(`${MAX_WAITING} requests are already waiting for the user.`, 'Answer those first.');
      const request = { id: ++lastId, serverId, serverName, method };
      const withdraw = (): void => byId.get(request.id)?.answer(null);
      signal.addEventListener('abort', withdraw);
      const result = await new Promise<string | null>((answer) => {
        byId.set(request.id, { request, params, answer });
        engine.emit('requests.waiting', list());
      });
      signal.removeEventListener('abort', withdraw);
      byId.delete(request.id);
      engine.emit('requests.waiting', list());
      signal.throwIfAborted();
      if (result === null) throw new Refusal('The user rejected the request.', 'Run it again to be asked again.');
      return result;
    };
  return { byId, list, askFor };
}
