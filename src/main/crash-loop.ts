const CRASH_LOOP = { crashes: 3, withinMs: 30_000 };

/** Call the result at each crash. It tells whether they now come so often that starting again as before is of no use. */
export function crashCounter(): () => boolean {
  let times: number[] = [];
  return () => {
    times = [...times.filter((time) => Date.now() - time < CRASH_LOOP.withinMs), Date.now()];
    return times.length >= CRASH_LOOP.crashes;
  };
}
