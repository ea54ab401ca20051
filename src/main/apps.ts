import { app, protocol } from 'electron';
import { APP_SCHEME } from './apps-scheme.ts';
import type { EngineThread } from './thread-contract.ts';

/** Serves the open MCP Apps to their frames, each under its policy and with no network port. Call it before `ready`. */
export function serveApps(invoke: EngineThread['invoke']): void {
  // A standard scheme has real origins, which Chromium keeps in processes of their own.
  protocol.registerSchemesAsPrivileged([{ scheme: APP_SCHEME, privileges: { standard: true, secure: true } }]);

  void app.whenReady().then(() =>
    protocol.handle(APP_SCHEME, async ({ url }) => {
      const { result } = JSON.parse(await invoke('apps', 'page', JSON.stringify(url))) as {
        result?: { html: string; csp: string } | null;
      };
      const headers = {
        'content-type': 'text/html; charset=utf-8',
        'content-security-policy': result?.csp ?? "default-src 'none'",
        'x-dns-prefetch-control': 'off',
      };
      return new Response(result?.html, { status: result ? 200 : 404, headers });
    }),
  );

  app.on('web-contents-created', (_event, contents) => {
    // No policy covers WebRTC.
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('console-message', ({ frame, level, message }) => {
      if (level === 'error' && frame?.url.startsWith(`${APP_SCHEME}:`))
        void invoke('apps', 'noteError', JSON.stringify({ url: frame.url, message }));
    });
  });
}
