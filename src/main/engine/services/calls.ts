import type { Handlers } from '#shared/contract/index.ts';
import type { Engine } from '../engine.ts';

const RECENT_CALLS = 8;

export function service({ calls }: Engine): Handlers<'calls'> {
  return {
    run: (request) => calls.run(request),
    cancel: (id) => calls.cancel(id),
    recent: () => calls.history().newest(RECENT_CALLS),
    get(id) {
      const stored = calls.get(id);
      return stored ? { call: stored.call, params: stored.params } : null;
    },
  };
}
