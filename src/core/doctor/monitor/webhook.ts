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
  // Chat services read <…> in `text` as a mention or a link, and a server's words must not become one.
  const body = JSON.stringify({ ...alert, text: alert.text.replaceAll('<', '‹').replaceAll('>', '›') });
  const client = new (await import('../../wire/http/http-client.ts')).HttpClient(url);
  try {
    const headers = { 'content-type': 'application/json' };
    const reply = await client.send({ method: 'POST', url, headers, body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const { status } = reply.http;
    reply.body.on('error', () => undefined).destroy();
    return status < 300
      ? undefined
      : { cause: `It answered HTTP ${status}.`, mayPass: status >= 500 || status === 429 };
  } catch (error) {
    return { cause: messageOf(error), mayPass: true };
  } finally {
    client.close();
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
    message: `The webhook at ${url.host} did not take an alert. ${failure.cause}`,
    fix: 'Check its URL. The alert is kept in the history.',
  });
}
