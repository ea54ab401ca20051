import type { Command } from 'commander';
import { SIGN_OUT_NOTES } from '#shared/sign-in.ts';
import { withAccount } from '#core/connection/auth/account.ts';
import { storedSignIn } from '../sign-in.ts';
import { singleTarget, type TargetOptions, withTarget } from '../target.ts';
import { print } from '../terminal.ts';

async function logout(options: TargetOptions): Promise<void> {
  const spec = await singleTarget(options);
  const outcome = await withAccount(spec, { auth: storedSignIn }, (oauth) => oauth.signOut());
  print(SIGN_OUT_NOTES[outcome ?? 'not-signed-in']);
}

export function register(program: Command): void {
  withTarget(program.command('logout'))
    .summary('sign out of a remote server')
    .description("Deletes a server's tokens, and asks its authorization server to revoke them.")
    .action(logout);
}
