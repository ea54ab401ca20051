import type { Answer, Api, Bridge, Events } from '#shared/contract/index.ts';
import { SondeError } from '#shared/problem.ts';

declare global {
  interface Window {
    sonde: Bridge;
  }
}

async function invoke(service: string, method: string, input: unknown): Promise<unknown> {
  const answer = JSON.parse(await window.sonde.invoke(service, method, JSON.stringify(input))) as Answer;
  if ('problem' in answer) throw new SondeError(answer.problem);
  return answer.result;
}

const byName = (get: (name: string) => unknown): object => new Proxy({}, { get: (_, name) => get(String(name)) });

/** The engine: `await api.servers.connect({ id })`. A failure is thrown as a `SondeError`. */
export const api = byName((service) => byName((method) => (input: unknown) => invoke(service, method, input))) as Api;

const listeners = new Map<string, Set<(payload: never) => void>>();

window.sonde.onEvent((name, payloadJson) => {
  const payload = (payloadJson && JSON.parse(payloadJson)) as never;
  for (const listener of listeners.get(name) ?? []) listener(payload);
});

/** Returns the function that stops listening. */
export function onEvent<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void {
  const set = listeners.get(name) ?? new Set();
  listeners.set(name, set.add(listener));
  return () => void set.delete(listener);
}
