import { defineConfig } from 'vitest/config';

// Many tests start real processes, which a busy CI machine can starve. A retry is shown in the report.
const retry = process.env.CI ? 1 : 0;
const shared = { retry, testTimeout: 30_000, hookTimeout: 30_000, setupFiles: ['scripts/unit-test-setup.ts'] };

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'node', include: ['{src,scripts}/**/*.test.ts'], exclude: ['src/main/**'] } },
      // Needs node:sqlite, so `npm test` runs it on Electron's Node.
      { test: { ...shared, name: 'electron', include: ['src/main/**/*.test.ts'] } },
    ],
  },
});
