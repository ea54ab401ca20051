import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const ENTRY_SUFFIX = '.entry.ts';

/** Each `NAME.entry.ts` is a program of its own (a process, a worker or a library), built to `out/main/NAME.js`. */
const programs = Object.fromEntries(
  ['src', 'resources'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith(ENTRY_SUFFIX))
      .map((file) => [basename(file, ENTRY_SUFFIX), resolve(folder, file)]),
  ),
);

/** The notices that bundled libraries ask to be shipped with. */
const license = { fileName: 'LICENSES.md' };

export default defineConfig({
  main: {
    // jsonc-parser's main entry is UMD, whose requires a bundler cannot follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    build: {
      // The command runs these same files on the user's Node.
      target: 'node20.19',
      externalizeDeps: false,
      reportCompressedSize: false,
      license,
      rolldownOptions: {
        input: programs,
        preserveEntrySignatures: 'exports-only',
        output: {
          format: 'es',
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          // Less text to parse at each start, with the names left for stack traces.
          minify: { mangle: false, compress: false, codegen: true },
          comments: false,
          // Each file costs a start about half a millisecond, so these, with all that they import, make one file each.
          codeSplitting: {
            groups: [
              { name: 'basics', test: /src.shared.(problem|format|json-text|secrets|server|catalog)\.ts$/ },
              { name: 'connection', test: /src.core.connection.connection\.ts$/ },
            ],
          },
        },
      },
    },
  },
  preload: {
    build: {
      target: 'node24',
      externalizeDeps: false,
      // A sandboxed preload cannot be an ES module.
      rolldownOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } },
    },
  },
  renderer: {
    plugins: [react(), tailwindcss()],
    build: { target: 'chrome146', minify: true, reportCompressedSize: false, chunkSizeWarningLimit: 4000, license },
  },
});
