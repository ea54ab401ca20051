import { asObject, asString, type JsonObject } from '#shared/catalog.ts';

/** Anything else could add a keyword or a directive to the policy. */
const ORIGIN = /^(?:(?:https?|wss?):\/\/)?(?:\*\.)?[a-z\d][a-z\d.-]*(?::(?:\d+|\*))?(?:\/[\w./~%@-]*)?$/i;

export function appUriOf(tool: JsonObject | undefined): string | undefined {
  const meta = asObject(tool?._meta);
  return asString(asObject(meta.ui).resourceUri ?? meta['ui/resourceUri']);
}

export function isCallableByApp(tool: JsonObject): boolean {
  const { visibility } = asObject(asObject(tool._meta).ui);
  return !Array.isArray(visibility) || visibility.includes('app');
}

export interface AppPolicy {
  csp: string;
  origins: string[];
  withheld: string[];
}

/** The policy for a resource's `_meta.ui`. An app may run its own code in any way, and reach only what it declares. */
export function policyOf(ui: unknown): AppPolicy {
  const { csp, permissions } = asObject(ui);
  const origins = new Set<string>();
  const withheld = Object.keys(asObject(permissions));
  const [connect, resource, frame, base] = ['connect', 'resource', 'frame', 'baseUri'].map((kind) => {
    const declared = [asObject(csp)[`${kind}Domains`] ?? []].flat();
    const valid = declared.filter((entry): entry is string => typeof entry === 'string' && ORIGIN.test(entry));
    for (const entry of declared) {
      if (typeof entry === 'string' && ORIGIN.test(entry)) origins.add(entry);
      else withheld.push(JSON.stringify(entry));
    }
    // With no scheme, a policy would take that of Sonde's own frame.
    return valid.map((origin) => (origin.includes('://') ? origin : `https://${origin}`)).join(' ');
  });
  const own = `data: blob: ${resource}`;
  const directives = [
    "default-src 'none'",
    `script-src 'unsafe-inline' 'unsafe-eval' ${own}`,
    `style-src 'unsafe-inline' ${own}`,
    ...['img', 'font', 'media', 'worker'].map((kind) => `${kind}-src ${own}`),
    `connect-src data: blob: ${connect}`,
    `frame-src ${frame || "'none'"}`,
    `base-uri ${base || "'self'"}`,
    "form-action 'none'",
  ];
  return { csp: directives.map((directive) => directive.trim()).join('; '), origins: [...origins], withheld };
}
