// A collection from someone else names commands to start and secrets to read. The window asks before either.
import type { Collection } from '#shared/collections/model.ts';
import { joinCommandLine } from '#shared/config/command-line.ts';
import type { Consent } from '#shared/contract/collections.ts';
import { messageOf } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { sha256 } from '../sha256.ts';
import type { RunSetup } from './run-setup.ts';

const usedServers = ({ requests }: Collection): string[] =>
  [...new Set(requests.map(({ server }) => server))].toSorted();

/** The names that it fills in, any of which may hold a value of the user's. */
function readsOf({ servers, requests, variables, environments }: Collection): string[] {
  const values = [variables, ...environments.values()].flatMap((each) => [...each.values()]);
  const sent = requests.flatMap(({ target, argumentsText = '' }) => [target, argumentsText]);
  const text = [JSON.stringify(servers), ...values, ...sent].join('\n');
  const found =
    text.match(/\$\{(?!workspaceFolder\})[^{}]+\}|\{env:[^{}]+\}|(?<!\{\{)\{\{ *[\p{L}_][^{}"]*\}\}/gu) ?? [];
  return [...new Set(found)].toSorted();
}

/** Changes when the collection would start or read something else. Editing what it sends does not change it. */
export function consentToken(collection: Collection): string {
  const { servers, variables, environments } = collection;
  const entries = servers.map((spec) => ({ ...spec, origin: undefined }));
  const values = [variables, ...environments.values()].map((each) => [...each]);
  const inEntries = JSON.stringify(entries).includes('{{') ? values : [];
  const facts = [entries, inEntries, usedServers(collection), readsOf(collection)];
  return sha256(JSON.stringify(facts));
}

function describe({ command, args, env, envFile, cwd, url, headers }: ServerSpec): string[] {
  if (url) return [url, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)];
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [
    joinCommandLine([command ?? '', ...args], 'posix'),
    `in ${cwd}`,
    ...(envFile ? [`with ${envFile}`] : []),
    ...variables,
  ];
}

export async function describeRun(collection: Collection, setup: RunSetup): Promise<Consent> {
  const servers = usedServers(collection).map(async (name) => {
    const entry = collection.servers.find((each) => each.name === name);
    const options = entry?.options ? [`options ${JSON.stringify(entry.options)}`] : [];
    const lines = await setup
      .server(name)
      .then(describe, (error: unknown) => [
        ...(entry ? describe({ ...entry, cwd: entry.cwd ?? '.' }) : []),
        messageOf(error),
      ]);
    return { name, lines: [...lines, ...options] };
  });
  return { token: consentToken(collection), servers: await Promise.all(servers), reads: readsOf(collection) };
}
