import type { Command } from 'commander';
import { withAccount } from '#core/connection/auth/account.ts';
import { storedSignIn } from '../sign-in.ts';
import { singleTarget, type TargetOptions, withTarget } from '../target.ts';
import { inert, print } from '../terminal.ts';

async function logout(options: TargetOptions): Promise<void> {
  const spec = await singleTarget(options);
  const outcome = await withAccount(spec, { auth: storedSignIn }, (oauth) => oauth.signOut());
  const messages = {
    revoked: `Signed out of ${spec.name}. Its tokens are revoked.`,
    forgotten: `Signed out of ${spec.name}. Its tokens are deleted here, but its authorization server did not revoke them.`,
    'not-signed-in': `You were not signed in to ${spec.name}.`,
  };
  print(inert(messages[outcome ?? 'not-signed-in']));
}

export function register(program: Command): void {
  withTarget(program.command('logout'))
    .summary('sign out of a remote server')
    .description("Deletes a server's tokens, and asks its authorization server to revoke them.")
    .action(logout);
}
