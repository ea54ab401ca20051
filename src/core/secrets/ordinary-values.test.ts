import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsOf } from '#shared/secrets.ts';
import { serverSpec } from '#shared/server.ts';
import { Redactor } from './redactor.ts';
import { withReference } from './references.ts';

const knowing = (env) => Redactor.forServers([serverSpec({ name: 's', env })]);

test.each([
  '{"issueKey":"PROJ-12345","sort_key":"created_at","objectKey":"photos/a.jpg","monkey":"capuchin-7"}',
  'sorted(rows, key=operator.itemgetter(1)); Client(api_key=os.environ["K"], password=self.password)',
  'https://${env:TOKEN}@git.invalid/repo',
  'Pass api_key=YOUR_API_KEY.',
  'Bearer resource_metadata="https://tides.invalid/.well-known/oauth-protected-resource"',
  'http://localhost:8080?to=ada@tides.invalid',
  '{"token=":123456789,"a":["token=",123456789]}',
])('%s stays exact', (text) => expect(new Redactor({ remember: true }).redact(text)).toBe(text));

test.each([
  'API_KEY="planted-value"',
  JSON.stringify({ text: 'A=1\nAPI_KEY="planted-value"\n' }),
  "export TOKEN='planted-value'",
  'https://tides.invalid/?key=planted-value',
  'postgres://${env:USER}:planted@db/app',
  'postgres://me:p@planted@db/app',
  'https://planted_0123456789abcdef@git.invalid/repo',
])('the secret in %s is spotted', (text) => expect(new Redactor().redact(text)).not.toContain('planted'));

test('a token as the user of a URL is hidden once', () => {
  expect(new Redactor().redact('https://0123456789abcdefghijk@git.invalid')).toBe(
    'https://${secret:token}@git.invalid',
  );
});

test('a named member is hidden whatever it holds, and the JSON stays JSON', () => {
  const password = fc.string({ unit: fc.constantFrom(...'Q"\\\n/ é'), minLength: 8 });
  fc.assert(
    fc.property(password, (value) => {
      const [text, hidden] = [JSON.stringify({ password: value, a: 'b' }), '{"password":"${secret:password}","a":"b"}'];
      expect(new Redactor().redact(text)).toBe(hidden);
      expect(new Redactor().redact(JSON.stringify([text]))).toBe(JSON.stringify([hidden]));
    }),
  );
});

test('a known secret with a separator in it is hidden whole', () => {
  expect(knowing({ PASSWORD: 'first-half&second half' }).redact('PASSWORD=first-half&second half.')).toBe(
    'PASSWORD=${secret:PASSWORD}.',
  );
});

test('a stock password is hidden where it is one, and is a word elsewhere', () => {
  const env = { PGPASSWORD: 'postgres', PGUSER: 'postgres', DB_PASSWORD: 'password' };
  const spec = serverSpec({ name: 'postgres', args: ['@acme/server-postgres'], env });
  const hidden = { ...spec, env: { ...env, PGPASSWORD: '${secret:PGPASSWORD}' } };
  expect(withReference(spec, 'PGPASSWORD', 'postgres')).toEqual(hidden);
  expect(knowing(env).redactValue(spec)).toEqual({
    ...hidden,
    env: { ...hidden.env, DB_PASSWORD: '${secret:DB_PASSWORD}' },
  });
  expect(knowing(env).redactValue(['--password', 'postgres'])).toEqual(['--password', '${secret:PGPASSWORD}']);
  const schema = '{"description":"Query postgres","properties":{"password":{}},"required":["password"]}';
  expect(knowing(env).redact(schema)).toBe(schema);
});

test('a secret of digits leaves other numbers alone, and JSON valid', () => {
  const text = '{"max":123456789,"part":0.12345678,"pin":12345678,"log":"\\"12345678\\""}';
  expect(JSON.parse(knowing({ PASSWORD: '12345678' }).redact(text))).toEqual({
    max: 123456789,
    part: 0.12345678,
    pin: '${secret:PASSWORD}',
    log: '"${secret:PASSWORD}"',
  });
});

test('finds the secrets in connection strings and under short names, and not the path of a key file', () => {
  const env = {
    CONNECTION: 'Server=db;User Id=sa;Password=first&secret;Encrypt=true',
    GITHUB_PAT: 'second-secret',
    DB_PASS: 'third-secret',
    REMOTE: 'https://fourth-secret-0123456789@git.invalid/repo',
    MIRROR: 'https://${secret:token}@git.invalid/repo',
    PWD: '/home/me/project',
    GOOGLE_APPLICATION_CREDENTIALS: '/home/me/account.json',
  };
  expect(new Set(secretsOf(serverSpec({ name: 's', env })).map(({ value }) => value))).toEqual(
    new Set(['first&secret', 'second-secret', 'third-secret', 'fourth-secret-0123456789']),
  );
});
