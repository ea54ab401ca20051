import spawn from 'cross-spawn';

/** Runs a step with its output shown, and ends this script with the step's status if it fails. */
export function run([command, ...args]: [string, ...string[]], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawn.sync(command, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  if (error) fail(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

export function build(): void {
  run(['electron-vite', 'build', '--logLevel', 'warn']);
}
