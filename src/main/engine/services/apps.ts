import { asObject, isObject, type JsonObject, entryNamed } from '#shared/catalog.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { SondeError } from '#shared/problem.ts';
import type { AppHost } from '#core/connection/apps/host.ts';
import { readAppPage } from '#core/connection/apps/page.ts';
import { appUriOf } from '#core/connection/apps/policy.ts';
import { sha256 } from '#core/sha256.ts';
import { APP_SCHEME } from '../../apps-scheme.ts';
import type { Engine } from '../engine.ts';
import { waitingRequests } from '../protocol/waiting-requests.ts';

const GONE = { code: 'no-app', message: 'This call or its app is no longer there.', fix: 'Run the tool again.' };

/** Each app of each server has an origin of its own, and with it a process and a storage of its own. */
const originOf = (serverId: string, uri: string): string =>
  `${APP_SCHEME}://app-${sha256(`${serverId} ${uri}`).slice(0, 32)}`;

export function service(engine: Engine): Handlers<'apps'> {
  const { servers, calls } = engine;
  const open = new Map<string, { url: string; html: string; csp: string; origins: string[]; host: AppHost }>();
  const at = (url: string): ReturnType<typeof open.get> => [...open.values()].find((app) => url.startsWith(app.url));
  const toolNamed = (serverId: string, name: string): JsonObject | undefined =>
    entryNamed(servers.live(serverId).lists.tools, name)?.value;

  return {
    has: ({ serverId, tool }) => appUriOf(toolNamed(serverId, tool)) !== undefined,
    async open({ callId, frame }) {
      const stored = calls.get(callId);
      if (!stored) throw new SondeError(GONE);
      const { serverId, serverName, subject } = stored.call;
      const [connection, tool] = [servers.connection(serverId), toolNamed(serverId, subject)];
      const uri = appUriOf(tool);
      if (!tool || !uri) throw new SondeError(GONE);
      const [{ html, csp, origins, withheld }, { AppHost }] = await Promise.all([
        readAppPage(connection, uri),
        import('#core/connection/apps/host.ts'),
      ]);
      const id = crypto.randomUUID();
      const input = asObject(asObject(tryParseJson(await calls.withVariables(stored.params, 'tools/call'))).arguments);
      const { result } = asObject(tryParseJson(stored.reply));
      const ask = engine.part(waitingRequests).askFor(serverId, `The app of ${serverName}`);
      const host = new AppHost(
        connection,
        { tool, input, result: isObject(result) ? result : undefined },
        {
          frame,
          toApp: (json) => engine.emit('apps.message', { id, json }),
          async openLink(url, signal) {
            const answer = await ask({ method: 'ui/open-link', params: JSON.stringify({ url }) }, signal);
            return asObject(tryParseJson(answer)).action === 'accept';
          },
        },
      );
      await host.start();
      const url = `${originOf(serverId, uri)}/${id}`;
      open.set(id, { url, html, csp, origins, host });
      return { id, url, uri, origins, withheld };
    },
    post: ({ id, json }) => open.get(id)?.host.fromApp(json),
    reframe: ({ id, frame }) => open.get(id)?.host.reframe(frame),
    async close(id) {
      await open.get(id)?.host.close();
      open.delete(id);
    },
    page(url) {
      const app = at(url);
      return app ? { html: app.html, csp: app.csp, origins: app.origins } : null;
    },
    noteError: ({ url, message }) => at(url)?.host.noteError(message),
  };
}
