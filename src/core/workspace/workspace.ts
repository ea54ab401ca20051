import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { InputError, problemOf } from '#shared/problem.ts';
import { secretNamesIn } from '#shared/secrets.ts';
import { serverSpecSchema } from '#shared/server-schema.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { SAMPLE_SERVER_ID, type ServerGroup, type WorkspaceServer } from '#shared/workspace.ts';
import { type ParsedConfig, readConfigFile } from '#core/config/read.ts';
import { type MissingValue, type ResolveContext, resolveServer } from '#core/config/resolve.ts';
import { dataPath, programPath } from '#core/paths.ts';
import { SecretStore } from '#core/secrets/store.ts';
import { StoredFile } from '#core/stored-file.ts';
import { sha256 } from '../sha256.ts';
import { dropSecrets, seal, unseal } from './sealing.ts';

const schema = z.object({
  /** Config files, referenced where they lie. */
  imports: z.array(z.object({ file: z.string(), removed: z.array(z.string()).default([]) })).default([]),
  /** Servers added in Sonde, by id. */
  added: z.record(z.string(), serverSpecSchema).default({}),
  /** Local edits of imported servers, by id. */
  overrides: z.record(z.string(), serverSpecSchema).default({}),
  sample: z.boolean().default(false),
});
type Stored = z.infer<typeof schema>;

const shortHash = (text: string): string => sha256(text).slice(0, 8);
const filePrefix = (file: string): string => `${shortHash(file)}-`;

/** Made afresh each time, because the app's own path can change between runs. */
function sampleServer(): ServerSpec {
  const env: Record<string, string> = process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {};
  return serverSpec({ name: 'sample-library', command: process.execPath, args: [programPath('sample-server')], env });
}

/** The user's servers: those added in Sonde, and those of imported config files. */
export class Workspace {
  readonly #file = new StoredFile(dataPath('servers.json'), 1, schema);
  readonly #secrets: SecretStore;
  readonly #parsed = new Map<string, { stamp: string; config: ParsedConfig }>();

  constructor(secrets = new SecretStore()) {
    this.#secrets = secrets;
  }

  async groups(): Promise<ServerGroup[]> {
    const stored = this.#file.read();
    const imported = await Promise.all(stored.imports.map((entry) => this.#importedGroup(entry, stored)));
    const added = { ...(stored.sample && { [SAMPLE_SERVER_ID]: sampleServer() }), ...stored.added };
    const servers = Object.entries(added).map(([id, spec]) => ({ id, spec, file: null, overridden: false }));
    return servers.length > 0 ? [...imported, { file: null, client: 'generic', servers, problems: [] }] : imported;
  }

  async servers(): Promise<WorkspaceServer[]> {
    return (await this.groups()).flatMap(({ servers }) => servers);
  }

  async server(id: string): Promise<WorkspaceServer> {
    const server = (await this.servers()).find((candidate) => candidate.id === id);
    if (server) return server;
    throw new InputError({
      code: 'unknown-server',
      message: 'That server is no longer in the list.',
      fix: 'Add it again.',
    });
  }

  /** Throws, and imports nothing, when the file cannot be read. Importing again brings back removed servers. */
  async importFile(path: string): Promise<string> {
    const file = resolve(path);
    await this.#read(file);
    this.#file.update(({ imports }) => {
      const known = imports.find((entry) => entry.file === file);
      if (known) known.removed = [];
      else imports.push({ file, removed: [] });
    });
    return file;
  }

  removeFile(file: string): void {
    for (const id of Object.keys(this.#file.read().overrides)) if (id.startsWith(filePrefix(file))) this.revert(id);
    this.#file.update((stored) => void (stored.imports = stored.imports.filter((entry) => entry.file !== file)));
    this.#parsed.delete(file);
  }

  /** Returns the new server's id. */
  async add(spec: ServerSpec): Promise<string> {
    const id = `s${randomUUID().slice(0, 8)}`;
    const sealed = await seal(id, spec, this.#secrets);
    this.#file.update(({ added }) => void (added[id] = sealed));
    return id;
  }

  addSample(): void {
    this.#file.update((stored) => void (stored.sample = true));
  }

  /** An imported server gets a local override; its file is not touched. */
  async update(id: string, spec: ServerSpec): Promise<void> {
    const { file } = await this.server(id);
    const sealed = await seal(id, spec, this.#secrets);
    this.#file.update((stored) => void (stored[file ? 'overrides' : 'added'][id] = sealed));
    dropSecrets(id, this.#secrets, sealed);
  }

  revert(id: string): void {
    this.#file.update(({ overrides }) => void delete overrides[id]);
    dropSecrets(id, this.#secrets);
  }

  async duplicate(id: string): Promise<string> {
    const spec = await this.unsealed(await this.server(id));
    return this.add({ ...spec, name: `${spec.name}-copy` });
  }

  /** An imported server is only hidden; its file is not touched. */
  async remove(id: string): Promise<void> {
    const { file } = await this.server(id);
    this.#file.update((stored) => {
      stored.imports.find((entry) => entry.file === file)?.removed.push(id);
      delete stored.added[id];
      if (id === SAMPLE_SERVER_ID) stored.sample = false;
    });
    this.revert(id);
  }

  /** The spec with its secrets back in, and its variables still unexpanded: the form to export. */
  unsealed({ id, spec }: WorkspaceServer, values?: Record<string, string>): Promise<ServerSpec> {
    return unseal(id, spec, this.#secrets, values);
  }

  /** The spec as it would be started, and the values to ask for first. */
  async resolve(
    server: WorkspaceServer,
    context: ResolveContext = {},
  ): Promise<{ spec: ServerSpec; missing: MissingValue[] }> {
    const { spec, missing } = resolveServer(await this.unsealed(server, context.values), context);
    return { spec, missing: [...missing, ...secretNamesIn(spec).map((name) => ({ name, secret: true }))] };
  }

  async #read(file: string): Promise<ParsedConfig> {
    const stats = statSync(file, { throwIfNoEntry: false });
    const stamp = `${stats?.mtimeMs}/${stats?.size}/${stats?.ino}`;
    const cached = this.#parsed.get(file);
    if (cached?.stamp === stamp) return cached.config;
    const config = await readConfigFile(file);
    this.#parsed.set(file, { stamp, config });
    return config;
  }

  async #importedGroup({ file, removed }: Stored['imports'][number], { overrides }: Stored): Promise<ServerGroup> {
    // While a file is half edited, its last good servers stay in the list, so that their connections live on.
    const config = await this.#read(file).catch((error: unknown) => ({
      client: 'generic',
      servers: [],
      ...this.#parsed.get(file)?.config,
      problems: [problemOf(error)],
    }));
    const seen = new Map<string, number>();
    const servers = config.servers.map((spec: ServerSpec) => {
      const key = `${spec.origin?.projectDir}/${spec.name}`;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const id = filePrefix(file) + shortHash(`${key}/${seen.get(key)}`);
      const override = overrides[id];
      return { id, spec: override ? { ...override, origin: spec.origin } : spec, file, overridden: Boolean(override) };
    });
    return {
      file,
      client: config.client,
      problems: config.problems,
      servers: servers.filter(({ id }) => !removed.includes(id)),
    };
  }
}
