export interface Deadline {
  signal: AbortSignal;
  clear(): void;
}

/** A time limit on the server, not on the user: it starts again from `attendedAt`, which may lie in the future. */
export function deadline(limitMs: number, attendedAt: () => number | undefined): Deadline {
  const controller = new AbortController();
  const check = (): void => {
    const left = (attendedAt() || -Infinity) + limitMs - performance.now();
    if (left > 0) timer = setTimeout(check, Math.min(left, limitMs));
    else controller.abort('The time limit has passed.');
  };
  let timer = setTimeout(check, Math.min(limitMs, 2 ** 31 - 1));
  return { signal: controller.signal, clear: () => clearTimeout(timer) };
}
