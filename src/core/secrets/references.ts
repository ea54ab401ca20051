import { isSecretName, secretReference, secretsPattern } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { mapValues } from '#core/config/resolve.ts';

/** The spec with `${secret:NAME}` in the places of one of its secrets. */
export function withReference(spec: ServerSpec, name: string, value: string): ServerSpec {
  const reference = secretReference(name);
  const pattern = secretsPattern([value]);
  const marked = spec.options?.secretPlaces ?? [];
  const isSecretArgument = spec.args.some(
    (arg, at) => arg === value && (isSecretName(spec.args[at - 1] ?? '') || marked.includes(`args.${at}`)),
  );
  return mapValues(spec, (text, field, key) => {
    const isItsPlace = field === 'args' ? isSecretArgument : isSecretName(key) || marked.includes(`${field}.${key}`);
    if (text === value && isItsPlace) return reference;
    return text.replace(pattern, (found, earlier?: string) => (earlier ? found : reference));
  });
}
