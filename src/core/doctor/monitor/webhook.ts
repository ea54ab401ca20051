import { setTimeout as delay } from 'node:timers/promises';
import type { Alert } from '#shared/doctor/monitor.ts';
import { InputError, messageOf, SondeError } from '#shared/problem.ts';

const TIMEOUT_MS = 10_000;
const RETRY_DELAYS_MS = [1000, 4000];

export function parseWebhookUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new InputError({
    code: 'bad-url',
    message: 'The webhook is not an http or https URL.',
    fix: 'Give the whole URL, starting with https://.',
  });
}

/** Resolves with why it failed, and whether another try might succeed. */
async function post(url: URL, alert: Alert): Promise<{ cause: string; mayPass: boolean } | undefined> {
  try {
    // Chat services read <…> in `text` as a mention or a link, and a server's words must not become one.
    const body = JSON.stringify({ ...alert, text: alert.text.replaceAll('<', '‹').replaceAll('>', '›') });
    const headers = { 'content-type': 'application/json' };
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok
      ? undefined
      : { cause: `it answered HTTP ${response.status}`, mayPass: response.status >= 500 || response.status === 429 };
  } catch (error) {
    return { cause: messageOf((error as Error).cause ?? error).replaceAll(url.href, url.host), mayPass: true };
  }
}

/** Posts an alert as JSON, trying up to three times. An error names only the host, since the path is often the secret. */
export async function sendWebhook(url: URL, alert: Alert): Promise<void> {
  let failure = await post(url, alert);
  for (const wait of RETRY_DELAYS_MS) {
    if (failure?.mayPass) failure = await delay(wait).then(() => post(url, alert));
  }
  if (!failure) return;
  throw new SondeError({
    code: 'webhook-failed',
    message: `The webhook at ${url.host} did not take an alert: ${failure.cause}.`,
    fix: 'Check its URL. The alert is kept in the history.',
  });
}
