import { z } from 'zod';
import { InputError } from '#shared/problem.ts';
import { addressTest } from './addresses.ts';
import type { Caller, DiscoveryOptions, Rule } from './api.d.ts';

// Strict, because a misspelt condition that was ignored would open its rule to everyone.
export const rulesSchema: z.ZodType<Rule[]> = z.array(
  z.strictObject({
    show: z.array(z.string()),
    from: z.array(z.string()).optional(),
    authenticated: z.literal(true).optional(),
    roles: z.array(z.string()).optional(),
    claims: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])).optional(),
  }),
);

export function badPolicy(message: string, fix: string): InputError {
  return new InputError({ code: 'bad-policy', message, fix });
}

function claimHolds(claims: Caller['claims'], name: string, wanted: unknown): boolean {
  const claim = Object.hasOwn(claims, name) ? claims[name] : undefined;
  const isScopeList = typeof claim === 'string' && (name === 'scope' || name === 'scp');
  return (isScopeList ? claim.split(' ') : [claim].flat()).includes(wanted);
}

function checkVerifiable(rule: Rule, number: number, auth: DiscoveryOptions['auth']): void {
  if ((rule.roles || rule.claims) && !(auth && 'jwks' in auth)) {
    const message = `Rule ${number} asks for roles or claims, but there is no key set to verify a JWT with.`;
    throw badPolicy(message, 'Give --jwks, --issuer and --audience (in the library, `auth`).');
  }
  if (rule.authenticated && !auth) {
    const message = `Rule ${number} asks for a token, but there is nothing to verify one with.`;
    throw badPolicy(message, 'Give --token-env or --jwks (in the library, `auth`).');
  }
}

/** Gives the name patterns that the rules show to a caller. */
export function compileRules(rules: Rule[], auth: DiscoveryOptions['auth']): (caller: Caller) => string[] {
  const parsed = rulesSchema.safeParse(rules);
  if (!parsed.success) {
    const fix = 'A rule has "show", and any of "from", "authenticated", "roles" and "claims".';
    throw badPolicy(`The rules are not valid:\n${z.prettifyError(parsed.error)}`, fix);
  }
  const compiled = rules.map((rule, index) => {
    checkVerifiable(rule, index + 1, auth);
    return { ...rule, isFrom: rule.from && addressTest(rule.from) };
  });
  return (caller) =>
    compiled
      .filter(({ isFrom }) => isFrom?.(caller.address) ?? true)
      .filter(({ authenticated, claims }) => caller.authenticated || !(authenticated || claims))
      .filter(({ roles }) => roles?.some((role) => caller.roles.includes(role)) ?? true)
      .filter(({ claims = {} }) => Object.entries(claims).every((claim) => claimHolds(caller.claims, ...claim)))
      .flatMap((rule) => rule.show);
}
