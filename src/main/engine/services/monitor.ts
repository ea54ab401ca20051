import type { Handlers } from '#shared/contract/index.ts';
import { HistoryFile, historyKey } from '#core/doctor/monitor/history.ts';
import { scheduleFile } from '#core/doctor/monitor/schedule.ts';
import { parseWebhookUrl } from '#core/doctor/monitor/webhook.ts';
import { Monitors, WEBHOOK_KEY } from '../doctor/monitors.ts';
import type { Engine } from '../engine.ts';

export function service(engine: Engine): Handlers<'monitor'> {
  const { workspace, secrets } = engine;
  const monitors = new Monitors(engine);
  const historyOf = async (id: string): Promise<HistoryFile> =>
    new HistoryFile(historyKey((await workspace.server(id)).spec));

  return {
    all: () => monitors.states,
    start: ({ serverId, everyMs }) => monitors.start(serverId, everyMs),
    stop: (id) => monitors.stop(id),
    history: async (id) => (await historyOf(id)).read(),
    clearHistory: async (id) => (await historyOf(id)).remove(),
    async alertSettings() {
      const webhook = await secrets.get(WEBHOOK_KEY);
      return { notify: scheduleFile().read().notify, webhookHost: webhook && new URL(webhook).host };
    },
    async changeAlertSettings({ notify, webhook }) {
      if (webhook) await secrets.set(WEBHOOK_KEY, parseWebhookUrl(webhook).href);
      else if (webhook === null) secrets.delete((key) => key === WEBHOOK_KEY);
      scheduleFile().update((stored) => void (stored.notify = notify));
    },
  };
}
