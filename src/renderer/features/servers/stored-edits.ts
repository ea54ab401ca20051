import {
  isSecretName,
  SECRET_REFERENCE,
  secretNamesIn,
  secretReference,
  secretsOf,
  secretsPattern,
} from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';

const UNSAVED = 'unsaved/';

/** The secrets of the saved entry, by a reference that only this entry resolves. */
function savedSecrets(saved: ServerSpec): Map<string, string> {
  return new Map(
    secretsOf(saved).map(({ name, value }, index) => [secretReference(`${UNSAVED}${index}/${name}`), value]),
  );
}

/** The fields that differ from the saved entry, as JSON, with a reference in place of each secret. */
export function editsToJson(edited: ServerSpec, saved: ServerSpec): string {
  const references = new Map([
    ...secretsOf(edited).map(({ name, value }) => [value, secretReference(UNSAVED + name)] as const),
    ...[...savedSecrets(saved)].map(([reference, value]) => [value, reference] as const),
  ]);
  const pattern = secretsPattern([...references.keys()]);
  const changed = Object.entries(edited).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(saved[field as keyof ServerSpec]),
  );
  return JSON.stringify(Object.fromEntries(changed), function (this: unknown, key, value: unknown) {
    if (typeof value !== 'string') return value;
    // The pattern finds a short secret only within a longer text.
    const whole = isSecretName(key) || Array.isArray(this) ? references.get(value) : undefined;
    return whole ?? value.replace(pattern, (found) => references.get(found) ?? found);
  });
}

/** Secrets that the saved entry has come back. Those that were only typed stay references. */
export function editsFromJson(json: string, saved: ServerSpec): ServerSpec {
  const secrets = savedSecrets(saved);
  const changed = JSON.parse(json, (_, value: unknown) =>
    typeof value === 'string' ? value.replace(SECRET_REFERENCE, (found) => secrets.get(found) ?? found) : value,
  ) as Partial<ServerSpec>;
  return { ...saved, ...changed };
}

/** The names of the secrets that have to be typed again. */
export function secretsToRetype(spec: ServerSpec): string[] {
  return secretNamesIn(spec).flatMap((name) => (name.startsWith(UNSAVED) ? name.replace(/.*\//, '') : []));
}
