import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsOf } from '#shared/secrets.ts';
import { serverSpec } from '#shared/server.ts';
import { Redactor } from './redactor.ts';

test('finds the secrets of an entry, and leaves references and ordinary values', () => {
  const spec = serverSpec({
    name: 's',
    args: [
      '--api-key',
      'flag-secret',
      '--token=inline-secret',
      '--header',
      'Authorization: Bearer arg-secret',
      '--port',
      '12345678',
    ],
    env: {
      GITHUB_TOKEN: 'env-secret',
      SHORT_KEY: 'abc',
      KEYBOARD: 'dvorak-programmer',
      KEY_FILE: '/home/me/key.pem',
      REF_KEY: '${env:REF_KEY}',
      FALLBACK_KEY: '${X:-default-secret}',
      DATABASE_URL: 'postgres://me:pw@db/app',
      HEADERS: '{"Authorization": "Bearer json-secret"}',
    },
    headers: { Authorization: 'Bearer ${input:key}', 'X-Api-Key': 'header-secret', 'X-Tenant': 'demonstration' },
    url: 'https://host.invalid/mcp?apiKey=query-secret&region=europe-west',
  });
  const expected = ['flag', 'inline', 'arg', 'env', 'default', 'json', 'header', 'query'].map(
    (kind) => `${kind}-secret`,
  );
  expect(
    secretsOf(spec)
      .map(({ value }) => value)
      .toSorted(),
  ).toEqual([...expected, 'pw'].toSorted());
});

test('a known secret leaves valid JSON without it, and is revealed again', () => {
  const secret = fc.string({ unit: fc.constantFrom(...'QZ"\\/é$(+'), minLength: 8 }).map((text) => `Q${text}Z`);
  fc.assert(
    fc.property(secret, (value) => {
      const redactor = Redactor.forServers([serverSpec({ name: 's', env: { API_KEY: value } })]);
      const text = JSON.stringify({ log: `using ${value}.` });
      expect(JSON.parse(redactor.redact(text))).toEqual({ log: 'using ${secret:API_KEY}.' });
      expect(redactor.reveal(redactor.redact(text), 'json')).toEqual({ text, missing: [] });
      expect(redactor.redact(JSON.stringify({ text }))).not.toContain('Q');
    }),
  );
});

test.each([
  ['{"password": "hunter2hunter2"}', '{"password": "${secret:password}"}'],
  ['{"text":"{\\"access_token\\":\\"abcdefgh\\"}"}', '{"text":"{\\"access_token\\":\\"${secret:access_token}\\"}"}'],
  ['{"authorization":"Bearer abc"}', '{"authorization":"Bearer ${secret:authorization}"}'],
  ['grant_type=x&client_secret=abcdefgh&a=1', 'grant_type=x&client_secret=${secret:client_secret}&a=1'],
  ['connecting to redis://app:pw@cache', 'connecting to redis://app:${secret:password}@cache'],
])('spots the named value in %s', (text, redacted) => {
  expect(new Redactor().redact(text)).toBe(redacted);
  expect(new Redactor().redact(redacted)).toBe(redacted);
});

test.each([
  '{"progressToken":"0123456789","nextPageToken":"0123456789","key":"PROJECT-1234"}',
  '{"token":{"type":"string","description":"A token for the API"},"maxTokens":100000000}',
])('leaves %s alone', (text) => expect(new Redactor().redact(text)).toBe(text));

test('a remembered value is caught in its echo, and a later run cannot resolve it', () => {
  const redactor = new Redactor({ remember: true });
  const stored = redactor.redact('{"apiKey":"0123456789"}');
  expect(redactor.redact('bad key 0123456789')).toMatch(/^bad key \$\{secret:apiKey#\w+\}$/);
  expect(redactor.reveal(stored, 'json').text).toBe('{"apiKey":"0123456789"}');
  expect(new Redactor().reveal(stored, 'json').missing).toHaveLength(1);
});

test('a short password is hidden only where it is a credential', () => {
  const redactor = Redactor.forServers([serverSpec({ name: 's', args: ['postgres://me:test@db'] })]);
  expect(redactor.redact('{"name":"test"} postgres://me:test@db')).toBe(
    '{"name":"test"} postgres://me:${secret:password}@db',
  );
});

test('in a flood of new values, each is caught in its echo', () => {
  const redactor = new Redactor({ remember: true });
  const values = Array.from({ length: 600 }, (_, at) => `planted4Qx${at}`);
  const stored = values.flatMap((value) =>
    [`X-Api-Key: ${value}`, `got ${value}`].map((line) => redactor.redact(line)),
  );
  expect([...stored, redactor.redact(values.join().repeat(10))].filter((line) => /planted|\}\d/.test(line))).toEqual(
    [],
  );
});
