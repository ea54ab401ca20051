import { SecretStore } from '#core/secrets/store.ts';
import { EXIT, note } from './terminal.ts';

/** Said only after a failure, since a run may well not need the secret, or be given it another way. */
function explainAtExit(): void {
  process.once('exit', (status) => {
    if (status === EXIT.ok || status === EXIT.interrupted) return;
    note('note: The app sealed a secret or a sign-in for this in the OS keychain, which the command cannot open.');
    note("  Pass a saved server's secret with --env, export any other by its name, or sign in with sonde login.");
  });
}

export const secrets = new SecretStore({ onOutOfReach: explainAtExit });
