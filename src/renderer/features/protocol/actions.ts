import { formatDuration } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';

export async function ping(serverId: string): Promise<void> {
  const { method, latencyMs } = await api.protocol.ping(serverId);
  showNote(`The server answered ${method} in ${formatDuration(latencyMs)}`);
}
