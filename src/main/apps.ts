import { app, protocol, session } from 'electron';
import { APP_SCHEME } from './apps-scheme.ts';
import type { EngineThread } from './thread-contract.ts';

/** A proxy whose name never resolves, so that nothing is dialled. */
const DEAD_END = 'no-network.invalid';

/** No policy covers WebRTC, but its connections follow the proxy. Only apps use Chromium's network, one at a time. */
function allowNetwork(isAllowed: boolean): Promise<void> {
  const closed = { proxyRules: DEAD_END, proxyBypassRules: '<-loopback>' };
  return session.defaultSession.setProxy(isAllowed ? { mode: 'system' } : closed);
}

/** Serves the open MCP Apps to their frames, each under its policy and with no network port. Call it before `ready`. */
export function serveApps(invoke: EngineThread['invoke']): void {
  // A standard scheme has real origins, which Chromium keeps in processes of their own.
  protocol.registerSchemesAsPrivileged([{ scheme: APP_SCHEME, privileges: { standard: true, secure: true } }]);

  app.commandLine.appendSwitch('host-resolver-rules', `MAP ${DEAD_END} ~NOTFOUND`);

  void app.whenReady().then(() =>
    protocol.handle(APP_SCHEME, async ({ url }) => {
      const { result } = JSON.parse(await invoke('apps', 'page', JSON.stringify(url))) as {
        result?: { html: string; csp: string; origins: string[] } | null;
      };
      if (result) await allowNetwork(result.origins.length > 0);
      const headers = {
        'content-type': 'text/html; charset=utf-8',
        'content-security-policy': result?.csp ?? "default-src 'none'",
        'x-dns-prefetch-control': 'off',
      };
      return new Response(result?.html, { status: result ? 200 : 404, headers });
    }),
  );

  app.on('web-contents-created', (_event, contents) => {
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('console-message', ({ frame, level, message }) => {
      if (level === 'error' && frame?.url.startsWith(`${APP_SCHEME}:`))
        void invoke('apps', 'noteError', JSON.stringify({ url: frame.url, message }));
    });
  });
}
