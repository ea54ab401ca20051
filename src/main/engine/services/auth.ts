import type { Handlers } from '#shared/contract/index.ts';
import type { Frame } from '#shared/frame.ts';
import { withAccount } from '#core/connection/auth/account.ts';
import type { OAuth } from '#core/connection/auth/oauth.ts';
import type { Engine } from '../engine.ts';
import { signInsOf } from '../sign-ins.ts';

export function service(engine: Engine): Handlers<'auth'> {
  const signIns = engine.part(signInsOf);

  /** Through the live connection if there is one, so that it takes up a new token at once. */
  async function onAccount<Result>(id: string, work: (oauth: OAuth) => Promise<Result>): Promise<Result | undefined> {
    const live = engine.servers.live(id);
    const oauth = live.connection?.link.oauth;
    if (oauth && !live.state.outdated) return work(oauth);
    const { spec, missing } = await live.resolve();
    if (missing.length > 0 && !URL.canParse(spec.url ?? '')) return undefined;
    const onFrame = (frame: Frame): void => engine.traffic.add({ id, name: spec.name }, frame);
    return withAccount(spec, { auth: signIns.hooksFor(id), onFrame }, work);
  }

  return {
    progress: () => Object.fromEntries(signIns.progress),
    status: async (id) => engine.redactor.redactValue((await onAccount(id, (oauth) => oauth.status())) ?? null),
    openBrowserAgain: (id) => engine.host.openExternal(signIns.approvals.get(id)?.url ?? ''),
    cancel: (id) => signIns.approvals.get(id)?.cancel(),
    async refresh(id) {
      await onAccount(id, (oauth) => oauth.refresh());
      signIns.show(id, signIns.progress.get(id)?.steps ?? []);
    },
    async signOut(id) {
      await engine.servers.live(id).disconnect();
      const outcome = await onAccount(id, (oauth) => oauth.signOut());
      signIns.show(id, []);
      return outcome ?? 'not-signed-in';
    },
  };
}
