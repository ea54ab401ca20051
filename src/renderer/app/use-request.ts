import { useEffect, useEffectEvent, useState } from 'react';
import { type Problem, problemOf } from '#shared/problem.ts';

export interface Requested<Value> {
  /** While `loading`, still the answer for the previous key. */
  value?: Value;
  problem?: Problem;
  loading: boolean;
}

/** Asks the engine for something, again each time that `key` changes. A late answer to an earlier key is dropped. */
export function useRequest<Value>(key: unknown[], request: () => Promise<Value>): Requested<Value> {
  const wanted = JSON.stringify(key);
  const [answer, setAnswer] = useState<{ to?: string; value?: Value; problem?: Problem }>({});
  const ask = useEffectEvent(request);
  useEffect(() => {
    let isCurrent = true;
    ask().then(
      (value) => isCurrent && setAnswer({ to: wanted, value }),
      (error: unknown) => isCurrent && setAnswer({ to: wanted, problem: problemOf(error) }),
    );
    return () => void (isCurrent = false);
  }, [wanted]);
  return { value: answer.value, problem: answer.problem, loading: answer.to !== wanted };
}
