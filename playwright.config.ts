import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  // Windows on one display share the clipboard and the keyboard focus.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // A window under load can miss an input. A test that needs a retry is still listed, as flaky.
  retries: process.env.CI ? 2 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
