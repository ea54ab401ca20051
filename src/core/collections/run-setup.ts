import type { Variables } from '#shared/collections/model.ts';
import { expandJson, type Scope, textOf } from '#shared/collections/variables.ts';
import { InputError } from '#shared/problem.ts';
import { namedSecret } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { resolveServer } from '../config/resolve.ts';
import type { Dialect } from '../config/variables.ts';
import type { Redactor } from '../secrets/redactor.ts';
import type { SecretStore } from '../secrets/store.ts';
import { Workspace } from '../workspace/workspace.ts';
import { CollectionSecrets } from './collection-secrets.ts';
import { Environments, expandServer } from './environments.ts';
import type { CollectionFile } from './file.ts';

interface RunContext {
  /** Undefined takes the one that is chosen in the app. */
  environment?: string | null;
  /** These win over all other variables. */
  overrides?: Variables;
  /** Stands in for the collection's own entry. */
  serverOverride?: (name: string) => ServerSpec | undefined;
  /** Changes each entry before it is resolved. */
  adjust?: (spec: ServerSpec) => ServerSpec;
  store: SecretStore;
  redactor: Pick<Redactor, 'add' | 'addServer'>;
}

export interface RunSetup {
  environment: string | null;
  scope: Scope;
  /** The server as it is to be started. Throws when it is unknown or a value is missing. */
  server: (name: string) => Promise<ServerSpec>;
}

async function knownServer(name: string, store: SecretStore): Promise<ServerSpec> {
  const workspace = new Workspace(store);
  const [found, ...others] = (await workspace.servers()).filter(({ spec }) => spec.name === name);
  if (found && others.length === 0) return workspace.unsealed(found);
  const reason = found ? 'Sonde knows several of that name' : 'Sonde knows none of that name';
  const message = name ? `The collection has no server "${name}", and ${reason}.` : 'The collection names no server.';
  throw new InputError({
    code: 'unknown-server',
    message,
    fix: 'Add it under "servers" in the file, or give sonde run a --server or --url.',
  });
}

/** Works out a run's variables and servers. Later sources win: the file, its environment, the user's, the overrides. */
export async function setUpRun({ path, text, collection }: CollectionFile, context: RunContext): Promise<RunSetup> {
  const { store, redactor, overrides = [], adjust = (spec) => spec } = context;
  const environments = new Environments(store);
  const { active, environments: own } = environments.list();
  const environment = context.environment === undefined ? active : context.environment;
  const names = new Set([...collection.environments.keys(), ...own.map(({ name }) => name)]);
  if (context.environment && !names.has(context.environment)) {
    const fix = `Known environments: ${[...names].join(', ') || 'none'}.`;
    throw new InputError({ code: 'unknown-environment', message: `There is no environment "${environment}".`, fix });
  }
  const given = new Map([...(await environments.variables(environment, redactor)), ...overrides]);
  const written = new Map([...collection.variables, ...(collection.environments.get(environment ?? '') ?? [])]);
  for (const [name, value] of [...written, ...given])
    for (const secret of namedSecret(name, textOf(value))) redactor.add(name, secret.value);
  const kept = await CollectionSecrets.open(path, text, store);
  const fix =
    'Give it a value in an environment, with sonde run --var NAME=VALUE, or by a capture in an earlier request.';
  const secret = (name: string): string | undefined => {
    const variable = given.get(name);
    // CI systems set a secret that they do not have to the empty string.
    const value =
      variable === undefined
        ? (Object.hasOwn(process.env, name) && process.env[name]) || kept.get(name)
        : textOf(variable);
    if (value) redactor.add(name, value);
    return value;
  };
  const secretsOnly: Scope = { variable: () => undefined, isLiteral: () => true, secret, fix };
  const variable = (name: string): string | undefined => {
    const value = written.get(name);
    return given.get(name) ?? (value && expandJson(value, secretsOnly));
  };
  const scope = { variable, secret, fix };
  const server = async (name: string): Promise<ServerSpec> => {
    const entry =
      context.serverOverride?.(name) ??
      collection.servers.find((each) => each.name === name) ??
      (await knownServer(name, store));
    const values = Object.fromEntries([...given].map(([key, value]) => [key, textOf(value)]));
    // An entry that was saved from a client which reads files keeps doing so.
    const alsoExpanded: Dialect = entry.origin?.file === path ? ['${file:x}'] : [];
    const { spec, missing } = resolveServer(expandServer(adjust(entry), scope), { values, alsoExpanded });
    if (missing.length > 0) {
      const message = `The server "${name}" needs a value for ${missing.map((each) => each.name).join(', ')}.`;
      throw new InputError({
        code: 'missing-variable',
        message,
        fix: 'Export it, or make it a variable of the environment.',
      });
    }
    redactor.addServer(spec);
    return spec;
  };
  return { environment: environment !== null && names.has(environment) ? environment : null, scope, server };
}
