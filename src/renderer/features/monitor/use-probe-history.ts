import { useEffect, useState } from 'react';
import type { History } from '#shared/doctor/monitor.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { useRequest, type Requested } from '#renderer/app/use-request.ts';

const MOST_LIVE_SAMPLES = 500;

/** The stored history, and the samples that have come since. It is read again once they are many. */
export function useProbeHistory({ id, spec }: WorkspaceServer): Requested<History> & { reload: () => void } {
  const [{ reading, samples, alerts }, setLive] = useState<History & { reading: number }>({
    reading: 0,
    samples: [],
    alerts: [],
  });
  const stored = useRequest([id, spec, reading], () => api.monitor.history(id));
  useEffect(
    () =>
      onEvent('monitor.sample', (event) => {
        if (event.id !== id) return;
        setLive((live) =>
          live.samples.length < MOST_LIVE_SAMPLES
            ? { ...live, samples: [...live.samples, event.sample], alerts: [...live.alerts, ...event.alerts] }
            : { reading: live.reading + 1, samples: [], alerts: [] },
        );
      }),
    [id],
  );
  const since = stored.value?.samples.at(-1)?.time ?? 0;
  const value = stored.value && {
    samples: [...stored.value.samples, ...samples.filter(({ time }) => time > since)],
    alerts: [...stored.value.alerts, ...alerts.filter(({ time }) => Date.parse(time) > since)],
  };
  return { ...stored, value, reload: () => setLive({ reading: reading + 1, samples: [], alerts: [] }) };
}
