import type { BodyRef } from '#shared/contract/results.ts';
import { api } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';

export async function copyBody(body: BodyRef): Promise<void> {
  await api.results.copy(body);
  showNote('Copied');
}

export async function saveBody(body: BodyRef): Promise<void> {
  const path = await api.results.save(body);
  if (path) showNote(`Saved to ${path}`);
}
