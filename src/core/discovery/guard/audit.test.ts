import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath } from '#core/paths.ts';
import { serverSpec } from '#shared/server.ts';
import { audit } from './audit.ts';

test('a log of version 1 is added to, in lines of the same shape', () => {
  const sample = new URL('fixtures/audit-version-1.jsonl', import.meta.url);
  cpSync(sample, dataPath('audit.jsonl'));
  const spec = serverSpec({ name: 'tides', command: 'npx', args: ['-y', 'tides@1.0.0'], env: { API_KEY: 'private' } });
  audit({ tool: 'sonde registry start', decision: 'launched', server: 'com.example/tides', spec });
  audit({ tool: 'discoverMCPCapabilities', decision: 'refused', server: 'shell', reason: 'Shells are refused.' });
  const timeless = (file) => readFileSync(file, 'utf8').replace(/"time":"[\d:.TZ-]{24}"/g, '');
  expect(timeless(dataPath('audit.jsonl'))).toBe(timeless(sample).repeat(2));
});
