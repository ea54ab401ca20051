import type { RequestListener } from 'node:http';
import { Counter, Gauge, Registry } from 'prom-client';
import type { Alert, Sample } from '#shared/doctor/monitor.ts';

const seconds = (ms: number | null): number | null => (ms === null ? null : ms / 1000);

/** Null takes the series away, so that an old value is not read as current. */
const GAUGES: [name: string, help: string, valueOf: (sample: Sample) => number | null][] = [
  ['sonde_up', 'Whether the last probe could connect and list the tools.', ({ up }) => Number(up)],
  ['sonde_score', 'The health score, from 0 to 100.', ({ score }) => score],
  [
    'sonde_startup_seconds',
    'The time to start the server and complete the handshake.',
    ({ startupMs }) => seconds(startupMs),
  ],
  ['sonde_round_trip_seconds', 'The median round trip of the last probe.', ({ roundTripMs }) => seconds(roundTripMs)],
  ['sonde_tools', 'The number of tools.', ({ up, tools }) => (up ? tools : null)],
  ['sonde_error_findings', 'The number of error-level findings.', ({ errors }) => errors],
  ['sonde_last_probe_timestamp_seconds', 'When the last probe ended.', ({ time }) => time / 1000],
];
const EVENTS: Alert['event'][] = ['down', 'recovered', 'score-dropped', 'catalog-changed'];
export interface Metrics {
  record(server: string, sample: Sample, alerts: Alert[]): void;
  /** Gives the latest samples to Prometheus at `/metrics`. */
  answer: RequestListener;
}

export function createMetrics(): Metrics {
  const registry = new Registry();
  const common = { registers: [registry], labelNames: ['server'] };
  const gauges = GAUGES.map(([name, help, valueOf]) => ({ gauge: new Gauge({ ...common, name, help }), valueOf }));
  const probes = new Counter({ ...common, name: 'sonde_probes_total', help: 'The probes that were made.' });
  const alerted = new Counter({
    ...common,
    name: 'sonde_alerts_total',
    help: 'The alerts, by event.',
    labelNames: ['server', 'event'],
  });

  return {
    async answer(request, response) {
      if (request.url?.split('?')[0] !== '/metrics') response.writeHead(404).end();
      else response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
    },
    record(server, sample, alerts) {
      for (const { gauge, valueOf } of gauges) {
        const value = valueOf(sample);
        if (value === null) gauge.remove({ server });
        else gauge.set({ server }, value);
      }
      probes.inc({ server });
      // Every series starts at 0, or `increase` would miss its first alert.
      for (const event of EVENTS)
        alerted.inc({ server, event }, alerts.filter((alert) => alert.event === event).length);
    },
  };
}
