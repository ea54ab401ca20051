import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';
import { signInsOf } from '../sign-ins.ts';

export function hooks(engine: Engine): ConnectionHooks {
  const signIns = engine.part(signInsOf);
  return { connectOptions: (serverId) => ({ auth: signIns.hooksFor(serverId) }) };
}
