import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { findElectron } from '../../scripts/electron-runtime.ts';
import { homeEnv, ROOT } from './servers.ts';

export interface LaunchOptions {
  args?: string[];
  env?: Record<string, string>;
  /** A packaged build, in place of the checkout. */
  executable?: string;
}

export async function launchApp(
  home: string,
  { args = [], env, executable }: LaunchOptions = {},
): Promise<{ electron: ElectronApplication; page: Page }> {
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env;
  const electron = await _electron.launch({
    executablePath: executable ?? findElectron().executable,
    // Playwright adds --no-sandbox itself. The password store keeps tests away from the real keychain.
    args: [...(executable ? [] : [ROOT]), '--password-store=basic', '--use-mock-keychain', ...args],
    env: { ...inherited, TERM: 'xterm', ...homeEnv(home), ...env } as Record<string, string>,
    colorScheme: null,
  });
  return { electron, page: await electron.firstWindow() };
}
