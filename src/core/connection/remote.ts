import type { ServerSpec } from '#shared/server.ts';
import { HttpWire } from '#core/wire/http/http-wire.ts';
import type { WireHost } from '#core/wire/wire.ts';
import type { AuthHooks } from './auth/hooks.ts';
import { OAuth } from './auth/oauth.ts';

/** The wire to a URL. A server that has an Authorization header of its own gets no OAuth. */
export function openRemote(spec: ServerSpec, host: WireHost, hooks?: AuthHooks): { wire: HttpWire; oauth?: OAuth } {
  const wire = new HttpWire(spec, host);
  const oauth = wire.channel.hasOwnCredentials ? undefined : new OAuth(wire.channel, spec.options?.remote, hooks);
  wire.channel.authorizer = oauth;
  return { wire, oauth };
}
