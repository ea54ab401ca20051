import type { Handlers } from '#shared/contract/index.ts';
import { curlCommand } from '#shared/curl.ts';
import { SondeError } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import type { Engine } from '../engine.ts';
import { readFrame } from '../read-frame.ts';

export function service(engine: Engine): Handlers<'http'> {
  const { traffic, redactor, servers, workspace, host } = engine;

  /** A tap or a capture has no settings. */
  async function settingsOf(sourceId: string): Promise<RemoteSettings> {
    const isServer = (await workspace.servers()).some(({ id }) => id === sourceId);
    return (isServer && (await servers.live(sourceId).resolve()).spec.options?.remote) || {};
  }

  return {
    exchange: (frameId) => traffic.frame(frameId)?.http ?? null,
    async copyCurl({ frameId, reveal }) {
      const frame = readFrame(engine, frameId, reveal);
      if (!frame?.http)
        throw new SondeError({ code: 'frame-gone', message: 'That request is no longer stored.', fix: '' });
      const body = frame.http.method === 'POST' ? frame.text : undefined;
      const settings = await settingsOf(frame.source.id);
      const shell = process.platform === 'win32' ? 'cmd' : 'posix';
      await host.copy(curlCommand(frame.http, body, reveal ? settings : redactor.redactValue(settings), shell));
    },
  };
}
