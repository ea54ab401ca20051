import { useState } from 'react';
import { create } from 'zustand';
import type { WaitingRequest } from '#shared/contract/requests.ts';
import { api, onEvent } from '#renderer/app/api.ts';

/** `isPutOff` holds until no request waits, so that a server that keeps asking cannot keep the window blocked. */
export const useRequests = create<{ waiting: WaitingRequest[]; isPutOff: boolean }>(() => ({
  waiting: [],
  isPutOff: false,
}));

/** What was typed for each request. It may be private, so it is never stored. */
const typed = new Map<number, unknown>();

function setWaiting(waiting: WaitingRequest[]): void {
  for (const id of typed.keys()) if (!waiting.some((request) => request.id === id)) typed.delete(id);
  useRequests.setState(({ isPutOff }) => ({ waiting, isPutOff: isPutOff && waiting.length > 0 }));
}

export async function followRequests(): Promise<void> {
  onEvent('requests.waiting', setWaiting);
  // Only a page that was loaded again can have missed some.
  if ((performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.type === 'reload')
    setWaiting(await api.requests.waiting());
}

/** State that outlasts putting the request off. */
export function useTyped<Value>(id: number, initial: () => Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => (typed.get(id) as Value | undefined) ?? initial());
  return [
    value,
    (next) => {
      typed.set(id, next);
      setValue(next);
    },
  ];
}

export interface AnswerProps {
  request: WaitingRequest;
  /** JSON text. */
  params: string;
  /** Null rejects the request. */
  answer: (result: string | null) => Promise<void>;
}
