import { expandJson, expandJsonStrings } from '#shared/collections/variables.ts';
import type { ConnectionHooks } from '../connection-hooks.ts';
import type { Engine } from '../engine.ts';

/** Fills in the chosen environment's `{{variables}}`. Where there are none, nothing is loaded or read. */
export function hooks({ secrets, redactor }: Engine): ConnectionHooks {
  const load = (): Promise<typeof import('#core/collections/environments.ts')> =>
    import('#core/collections/environments.ts');
  return {
    async expandSpec(spec) {
      if (!JSON.stringify(spec).includes('{{')) return spec;
      const { Environments, expandServer } = await load();
      return expandServer(spec, await new Environments(secrets).activeScope(redactor));
    },
    async expandParams(params, method) {
      if (!params.includes('{{')) return params;
      const { Environments } = await load();
      const expand = method === 'tools/call' ? expandJson : expandJsonStrings;
      return expand(params, await new Environments(secrets).activeScope(redactor));
    },
  };
}
