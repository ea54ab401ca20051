import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Pasted, PlannedChange } from '#shared/contract/configs.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { InputError } from '#shared/problem.ts';
import { secretNamesIn } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { checkServers } from '#core/config/checks.ts';
import { CLIENT_FORMATS } from '#core/config/clients/index.ts';
import { exportConfig, formsOf, usersShell } from '#core/config/export.ts';
import { applyChange, type FileChange, saveWithBackup, undoChange } from '#core/config/file-change.ts';
import { findConfigs } from '#core/config/find.ts';
import { userFilesOf } from '#core/config/locations.ts';
import { parsePasted } from '#core/config/paste.ts';
import { readConfigFile } from '#core/config/read.ts';
import { expandHome } from '#core/config/resolve.ts';
import { loginPath } from '../connecting.ts';
import type { Engine } from '../engine.ts';

/** What else changes in Sonde when a plan is written, and when that is undone. */
interface Effects {
  written?: () => unknown;
  undone?: () => unknown;
}

async function readPasted(text: string): Promise<Pasted> {
  const path = expandHome(text.trim().replace(/^"(.*)"$/, '$1'));
  const file = /^.*\.(?:jsonc?|toml|ya?ml)$/.test(path) && isAbsolute(path) && existsSync(path) ? path : undefined;
  const { servers, problems } = await (file ? readConfigFile(file) : parsePasted(text));
  await loginPath;
  const checks = checkServers(servers);
  return { file, servers: servers.map((spec, at) => ({ spec, checks: checks[at] ?? [] })), problems };
}

export function service(engine: Engine): Handlers<'configs'> {
  const { workspace, host, redactor } = engine;
  let latest: { planId: number; change: FileChange; effects: Effects } | undefined;
  let plans = 0;
  const effectsOf = new Map<string, Effects>();

  async function specsOf(servers: (string | ServerSpec)[]): Promise<ServerSpec[]> {
    const saved = new Map((await workspace.servers()).map((server) => [server.id, server]));
    return Promise.all(
      servers.map(async (server) =>
        typeof server === 'string' ? workspace.unsealed(saved.get(server) ?? (await workspace.server(server))) : server,
      ),
    );
  }

  async function hold(planning: Promise<FileChange>, effects: Effects = {}): Promise<PlannedChange> {
    const planId = ++plans;
    const change = await planning;
    if (planId === plans) latest = { planId, change, effects };
    const { file, diff, notes, secrets } = change;
    return { planId, file, diff, notes, secrets };
  }

  return {
    clients: () => ({
      clients: CLIENT_FORMATS.map((format) => ({
        id: format.id,
        forms: formsOf(format),
        hasUserFile: userFilesOf(format).length > 0,
        hasProjectFile: format.projectFiles.length > 0,
      })),
      shell: usersShell(),
    }),
    readPasted,
    find: async ({ projectDir }) =>
      (await findConfigs(projectDir)).map(({ file, client, servers, problems }) => {
        return { file, client, names: servers.map(({ name }) => name), problems };
      }),
    pickProject: () => host.pickFolder('Choose a project folder'),
    async checks(id) {
      const [servers] = await Promise.all([workspace.servers(), loginPath]);
      const spec = servers.find((server) => server.id === id)?.spec;
      if (!spec) return [];
      const namesakes = servers
        .map((server) => server.spec)
        .filter((other) => other !== spec && other.name === spec.name);
      return redactor.redactValue(checkServers([spec, ...namesakes])[0] ?? []);
    },
    export: async ({ servers, client, ...options }) => exportConfig(await specsOf(servers), client, options),
    async save({ text, fileName }) {
      const file = await host.pickSavePath(fileName);
      if (file) saveWithBackup(file, text);
      return file;
    },
    planInstall: async ({ servers, client, ...options }) =>
      hold((await import('#core/config/install.ts')).planInstall(await specsOf(servers), client, options)),
    async planWrite(id) {
      const spec = await workspace.unsealed(await workspace.server(id));
      const [lost] = secretNamesIn(spec);
      if (lost) {
        const message = `Sonde no longer has the value of ${lost}.`;
        throw new InputError({ code: 'secret-missing', message, fix: "Type it into the server's settings and save." });
      }
      // Sonde's own settings have no place in the file, so an override that holds some stays.
      const hasOptions = Object.values(spec.options ?? {}).some(Boolean);
      return hold((await import('#core/config/entry-update.ts')).planEntryUpdate(spec), {
        written: () => hasOptions || workspace.revert(id),
        undone: () => workspace.update(id, spec).catch(() => undefined),
      });
    },
    async apply(planId) {
      if (latest?.planId !== planId) {
        throw new InputError({ code: 'stale-plan', message: 'That preview is out of date.', fix: 'Open it again.' });
      }
      const { change, effects } = latest;
      const applied = applyChange(change);
      latest = undefined;
      effectsOf.set(applied.id, effects);
      await effects.written?.();
      await engine.servers.refresh();
      return applied;
    },
    async undo(which) {
      const undone = undoChange(which);
      await effectsOf.get(undone.id)?.undone?.();
      await engine.servers.refresh();
      return undone;
    },
  };
}
