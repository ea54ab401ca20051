import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { editsFromJson, editsToJson, secretsToRetype } from './stored-edits.ts';

const saved = serverSpec({ name: 'ledger', command: 'ledger', env: { API_KEY: 'planted-in-the-file' } });

test.each([
  [{ env: { DB_PASSWORD: 'planted "typed"' } }, 'DB_PASSWORD'],
  [{ args: ['--api-key', 'planted-typed'] }, 'api-key'],
  [{ args: ['postgres://ann:planted@db/main'] }, 'password'],
  [{ url: 'https://example.com/mcp?token=planted-typed' }, 'token'],
  [{ headers: { Authorization: 'Bearer planted' } }, 'Authorization'],
  [{ headers: { Authorization: 'planted' } }, 'Authorization'],
  [{ options: { remote: { clientSecret: 'planted-typed' } } }, 'clientSecret'],
  [{ env: { PLAIN: 'planted-typed' }, options: { secretPlaces: ['env.PLAIN'] } }, 'PLAIN'],
])('a secret typed in %j is not stored, and is asked for again', (changes, name) => {
  const json = editsToJson({ ...saved, ...changes }, saved);
  expect(json).not.toContain('planted');
  expect(secretsToRetype(editsFromJson(json, saved))).toEqual([name]);
});

test("the saved entry's secrets are not stored, and come back, also under another name", () => {
  const edited = { ...saved, env: { RENAMED: 'planted-in-the-file', TIDE: 'spring' } };
  const json = editsToJson(edited, saved);
  expect(json).not.toContain('planted');
  expect(editsFromJson(json, saved)).toEqual(edited);
});

test('a field that was not edited follows the saved entry', () => {
  const json = editsToJson({ ...saved, cwd: '/srv' }, saved);
  expect(editsFromJson(json, { ...saved, command: 'newer' })).toEqual({ ...saved, command: 'newer', cwd: '/srv' });
});
