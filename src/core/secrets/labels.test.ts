import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Redactor } from './redactor.ts';

/** On stderr, and as the text of a log message. */
const asLogged = (text) => [text, JSON.stringify({ data: `before\n${text}\nafter` })];

test.each([
  'X-Api-Key: planted4Qx7',
  'x-api-key: plantedword',
  'X-Api-Key:planted4Qx7',
  'Authorization: Basic plantedXNlcjpwYXNz',
  'authorization: planted-value',
  'Cookie: theme=dark; session=planted4Qx7',
  'api_key: planted-value',
  'password: plantedhorse',
  'password: planted2024Pass',
  'C:\\token=planted4Qx7',
  'Using API key: sk-planted4Qx7, region eu',
  'Invalid token: password: planted4Qx7',
  'aws_secret_access_key = planted/K7MDENG+bPx',
  'api_key = "planted-value"',
  "{'api_key': 'plantedvalue', 'user': 'ada'}",
  "Headers({'authorization': 'Bearer planted-a'})",
  "[(b'host', b'localhost'), (b'x-api-key', b'planted4Qx7')]",
  "{ apiKey: 'plantedvalue', 'x-auth-token': 'planted-too' }",
  "{'passphrase': 'planted horse battery'}",
  'map[Accept:[*/*] X-Api-Key:[plantedvalue]]',
  '{Token:planted4Qx7 User:ada}',
  '{"X-Api-Key":["planted4Qx7"]}',
  '{"api_key"=>"plantedvalue"}',
  '[api_key] => planted4Qx7',
  '{Authorization=Bearer planted4Qx7, Accept=*/*}',
  'Bearer planted4Qx7planted4Qx7',
])('the secret in %s is hidden', (text) => {
  for (const logged of asLogged(text)) {
    const redactor = new Redactor({ remember: true });
    const redacted = redactor.redact(logged);
    expect(redacted).not.toContain('planted');
    expect(redactor.redact(redacted)).toBe(redacted);
    expect(redactor.reveal(redacted, logged === text ? 'text' : 'json').text).toBe(logged);
  }
});

test.each([
  'Invalid token: signature mismatch',
  'Unexpected token: something',
  "Unexpected token: 'function'",
  "{ token: 'string.quote', stateKey: 'settings' }",
  'Invalid token: not-found',
  'Invalid password: mismatch',
  'API key: not-configured',
  'Missing api_key: S3_API_KEY',
  'password: required',
  'password: ********',
  'api_key: The key of your account',
  'api_key: Optional[str] = None',
  'def login(password: SecretStr, token: OAuth2Token, secret: Uint8Array)',
  'new Client({ apiKey: config.apiKey, token: accessToken })',
  'token = base64.b64encode(raw)',
  'password = credentials',
  "{ password: 'Password is required' }",
  "required = ('token', 'username', 'x-api-key', 'content-type')",
  '{"dependentRequired":{"password":["username"]},"token":123456789,"a":["token: ",123456789]}',
  'key: PROJ-12345',
  'key=PROJ-12345',
  "{'cache_key': 'users-2026', 'next_page_token': 'abc123def456'}",
  'Add it as "Authorization: Bearer KEY", or Authorization: Bearer YOUR_API_TOKEN',
  'Authorization: Basic authentication is not supported',
  'scopes secret:read-only token:write-all',
  'private_key: /home/ada/.ssh/id_ed25519',
  'Fortune cookie: tomorrow-will-be-fine',
])('%s stays exact', (text) => {
  for (const logged of asLogged(text)) expect(new Redactor({ remember: true }).redact(logged)).toBe(logged);
});

test.each([
  ['secret: tls-certificate', 'tls-certificate', false],
  ['password: changeme', 'changeme', false],
  ['{"token":"function"}', 'function', false],
  ['token=ethereum', 'ethereum', false],
  ['token: planted4Qx7', 'planted4Qx7', true],
  ["{'token': 'planted-and-rather-long'}", 'planted-and-rather-long', true],
  ['{"token":"plantedhorse"}', 'plantedhorse', true],
  ['{"password":"plantedhorse"}', 'plantedhorse', true],
])('after %s, %s is hidden elsewhere too: %s', (text, value, isHidden) => {
  const strict = new Redactor({ remember: true });
  strict.redact(text);
  expect(strict.redact(`A ${value} in prose`)).not.toContain(value);

  const redactor = new Redactor({ remember: true, spareWords: true });
  const redacted = redactor.redact(text);
  expect(redacted).not.toContain(value);
  expect(redactor.redact(text)).toBe(redacted);
  expect(redactor.reveal(redacted, 'text').text).toBe(text);
  expect(redactor.redact(`A ${value} in prose`).includes(value)).toBe(!isHidden);
});

test('JSON stays JSON, whatever stands around a label', () => {
  const pieces = ['token', 'X-Api-Key', ': ', ':', ', ', ' = ', "'", '"', '\\', '\n', '[', ']', 'a1b2c3d4e5', 'é\0'];
  const text = fc.string({ unit: fc.constantFrom(...pieces) });
  const value = fc.oneof(text, fc.array(fc.oneof(text, fc.integer())), fc.integer());
  fc.assert(
    fc.property(fc.dictionary(text, value), fc.constantFrom(0, 2), (object, indent) => {
      expect(() => JSON.parse(new Redactor().redact(JSON.stringify(object, null, indent)))).not.toThrow();
    }),
    { numRuns: 2000 },
  );
});
