#!/usr/bin/env node
import { existsSync } from 'node:fs';
import module from 'node:module';

const built = new URL('../out/main/cli.js', import.meta.url);
if (existsSync(built)) {
  // Node 22 and later keep compiled code between runs.
  module.enableCompileCache?.();
  await import(built.href);
} else {
  console.error('Sonde is not built yet. Run: npm run build');
  process.exitCode = 2;
}
