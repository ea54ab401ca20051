import { defineConfig } from 'vitest/config';

const shared = { testTimeout: 30_000, hookTimeout: 30_000, setupFiles: ['scripts/unit-test-setup.ts'] };

export default defineConfig({
  test: {
    projects: [
      { test: { ...shared, name: 'node', include: ['{src,scripts}/**/*.test.ts'], exclude: ['src/main/**'] } },
      // Needs node:sqlite, so `npm test` runs it on Electron's Node.
      { test: { ...shared, name: 'electron', include: ['src/main/**/*.test.ts'] } },
    ],
  },
});
