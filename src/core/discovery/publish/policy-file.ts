import { z } from 'zod';
import { refuseRepeatedKeys, strictJson } from '#core/config/syntax/strict-json.ts';
import { readTextFile } from '#core/config/text-file.ts';
import { asObject } from '#shared/catalog.ts';
import type { DiscoveryOptions } from './api.d.ts';
import { badPolicy, rulesSchema } from './rules.ts';

export const POLICY_NAMES = ['public', 'count', 'authenticated', 'none'] as const;

const schema = z.strictObject({
  version: z.literal(1).optional(),
  policy: z.enum([...POLICY_NAMES, 'custom']).optional(),
  rules: rulesSchema.optional(),
  hidden: z.array(z.string()).optional(),
  trustedProxies: z.array(z.string()).optional(),
});

/** JSON as people write it: comments and trailing commas are fine. */
export function readJsonFile(path: string): unknown {
  const text = strictJson(readTextFile(path), path);
  refuseRepeatedKeys(text, path, (place) => place.length < 4);
  return JSON.parse(text);
}

export function readPolicyFile(path: string): Pick<DiscoveryOptions, 'policy' | 'hidden' | 'trustedProxies'> {
  const written = readJsonFile(path);
  if (Number(asObject(written).version) > 1)
    throw badPolicy(`${path} is for a newer version of Sonde.`, 'Update Sonde.');
  const { data, error } = schema.safeParse(written);
  if (!data) {
    const fix =
      'It may hold "policy", "rules", "hidden" and "trustedProxies". A rule has "show", and any of "from", "authenticated", "roles" and "claims".';
    throw badPolicy(`${path} is not a policy file:\n${z.prettifyError(error)}`, fix);
  }
  const { rules, policy = rules ? 'custom' : 'public', hidden, trustedProxies } = data;
  if (policy === 'custom') return { policy: { rules: rules ?? [] }, hidden, trustedProxies };
  if (rules)
    throw badPolicy(`${path} has rules, which the policy "${policy}" would ignore.`, 'Remove "policy" or "rules".');
  return { policy, hidden, trustedProxies };
}
