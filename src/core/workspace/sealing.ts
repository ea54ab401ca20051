import { SECRET_REFERENCE, secretNamesIn, secretReference, secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { mapValues } from '#core/config/resolve.ts';
import { withReference } from '#core/secrets/references.ts';
import type { SecretStore } from '#core/secrets/store.ts';

const keyPrefix = (serverId: string): string => `server/${serverId}/`;

/** Moves a spec's secrets to the store, and leaves references in their place. */
export async function seal(serverId: string, spec: ServerSpec, store: SecretStore): Promise<ServerSpec> {
  let sealed = spec;
  for (const { name, value } of secretsOf(spec).toSorted((a, b) => b.value.length - a.value.length)) {
    const taken = secretNamesIn(sealed);
    const base = secretReference(name).replace(SECRET_REFERENCE, '$1');
    let unique = base;
    for (let count = 2; taken.includes(unique); count++) unique = `${base}-${count}`;
    await store.set(keyPrefix(serverId) + unique, value);
    sealed = withReference(sealed, unique, value);
  }
  return sealed;
}

/** Puts the secrets back, from `values` or the store. A reference that neither has stays as it is. */
export async function unseal(
  serverId: string,
  spec: ServerSpec,
  store: SecretStore,
  values: Record<string, string> = {},
): Promise<ServerSpec> {
  const found = new Map<string, string | undefined>();
  for (const name of secretNamesIn(spec)) {
    found.set(name, Object.hasOwn(values, name) ? values[name] : await store.get(keyPrefix(serverId) + name));
  }
  return mapValues(spec, (text) =>
    text.replace(SECRET_REFERENCE, (reference, name: string) => found.get(name) ?? reference),
  );
}

/** Deletes the server's secrets, apart from those that `stillUsedBy` refers to. */
export function dropSecrets(serverId: string, store: SecretStore, stillUsedBy?: ServerSpec): void {
  const kept = (stillUsedBy ? secretNamesIn(stillUsedBy) : []).map((name) => keyPrefix(serverId) + name);
  store.delete((key) => key.startsWith(keyPrefix(serverId)) && !kept.includes(key));
}
