import fc from 'fast-check';
import { expect, test } from 'vitest';
import { secretsOf } from '#shared/secrets.ts';
import { packageForAgents, planPackage, plansOf } from './plan.ts';
import { parseRecord } from './record.ts';

const npm = (fields = {}) => ({ registryType: 'npm', identifier: '@example/tides', version: '1.2.0', ...fields });
const line = (item, values = {}) => {
  const { command, args } = planPackage(item).build('x', values);
  return [command, ...args].join(' ');
};

test.each([
  [npm({ runtimeArguments: [{ type: 'positional', value: '-y' }] }), 'npx -y @example/tides@1.2.0'],
  [
    npm({ registryBaseUrl: 'https://packages.example' }),
    'npx -y --registry https://packages.example @example/tides@1.2.0',
  ],
  [{ registryType: 'pypi', identifier: 'tides', version: '0.5.0rc1' }, 'uvx tides@0.5.0rc1'],
  [
    { registryType: 'oci', identifier: 'images.example:5000/tides', version: '2' },
    'docker run -i --rm images.example:5000/tides:2',
  ],
  [
    { registryType: 'oci', identifier: 'example/tides:1.0', environmentVariables: [{ name: 'LOG', default: 'info' }] },
    'docker run -i --rm -e LOG example/tides:1.0',
  ],
  [
    {
      registryType: 'nuget',
      identifier: 'Tides',
      version: '0.4.0',
      packageArguments: [{ type: 'positional', value: 'mcp' }],
    },
    'dnx --yes Tides@0.4.0 -- mcp',
  ],
])('launches %j', (item, expected) => {
  expect(line(item)).toBe(expected);
});

test.each([
  npm({ version: 'latest' }),
  npm({ version: '^1.0.0' }),
  npm({ identifier: 'github:someone/tides' }),
  npm({ identifier: '--call=x' }),
  npm({ transport: { type: 'streamable-http' } }),
  { registryType: 'oci', identifier: 'example/tides:latest' },
  { registryType: 'oci', identifier: 'example/tides' },
  { registryType: 'constructor', identifier: 'x' },
])('does not launch %j', (item) => {
  expect(() => line(item)).toThrow(planPackage(item).unavailable ?? 'a reason');
});

const withArguments = npm({
  packageArguments: [
    { type: 'named', name: '--units', default: 'm', choices: ['m', 'ft'] },
    { type: 'named', name: '--verbose', format: 'boolean' },
    { type: 'named', name: '--db', value: 'file:{db}?{as_written}', variables: { db: {} } },
    { type: 'positional', valueHint: 'dir', isRequired: true, isRepeated: true },
  ],
});

test('fills arguments, defaults, switches and templates', () => {
  expect(line(withArguments, { dir: 'a' })).toBe('npx -y @example/tides@1.2.0 --units m a');
  expect(line(withArguments, { '--units': 'ft', verbose: 'true', db: '$&', dir: ['a', 'b'] })).toBe(
    'npx -y @example/tides@1.2.0 --units ft --verbose --db file:$&?{as_written} a b',
  );
});

test.each([
  [{}, /"dir" needs a value/],
  [{ dir: 'a', units: 'km' }, /one of m, ft/],
  [{ dir: '--help' }, /must not start with "-"/],
  [{ dir: 'a\nb' }, /control characters/],
  [{ dir: 'a', other: 'x' }, /"other" is not a value/],
  [{ dir: 'a', units: ['m', 'ft'] }, /takes one value/],
])('refuses the values %j', (values, message) => {
  expect(() => line(withArguments, values)).toThrow(message);
});

test('any value stays one argument', () => {
  fc.assert(
    fc.property(fc.string(), (text) => {
      expect(
        planPackage(withArguments)
          .build('x', { dir: `a${text}` })
          .args.slice(4),
      ).toEqual([`a${text}`]);
    }),
  );
});

test('fills the address and headers of a remote', () => {
  const headers = [{ name: 'Authorization', value: 'Bearer {key}', variables: { key: { isSecret: true } } }];
  const [plan] = plansOf({
    remotes: [{ type: 'sse', url: 'https://{region}.example/mcp', variables: { region: { default: 'eu' } }, headers }],
  });
  expect(plan.build('x', { key: 'k' })).toMatchObject({
    transport: 'sse',
    url: 'https://eu.example/mcp',
    headers: { Authorization: 'Bearer k' },
  });
  expect(plan.build('x', {}).headers).toEqual({});
});

test.each([
  npm({ environmentVariables: [{ name: 'LOG', default: 'info' }] }),
  npm({ packageArguments: [{ type: 'named', name: '--api-key', isRequired: true }] }),
  npm({ runtimeArguments: [{ type: 'named', name: '--package', value: 'other' }] }),
  { registryType: 'oci', identifier: 'a/b:1', runtimeArguments: [{ type: 'named', name: '-e', value: 'A=b' }] },
])('keeps %j from agents, but takes a sibling that fits', (item) => {
  expect(packageForAgents({ packages: [item] })).toBeUndefined();
  expect(packageForAgents({ packages: [item, npm()] })).toEqual(npm());
});

test('reads a record with nulls and numbers, and never throws on a broken one', () => {
  const item = npm({ environmentVariables: null, packageArguments: [{ type: 'named', name: '--port', default: 80 }] });
  expect(
    line(parseRecord({ server: { name: 'a/b', version: '1', packages: [item], remotes: null } }).packages[0]),
  ).toMatch(/--port 80$/);
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      const record = parseRecord({
        server: { name: 'a/b', version: '1', packages: [npm({ packageArguments: [value] })] },
      });
      expect(plansOf(record ?? {}).length).toBe(record ? 1 : 0);
    }),
  );
});

test("a remote's record cannot name one of the user's variables", () => {
  const headers = [
    { name: 'A', value: 'Bearer ${env:GITHUB_TOKEN}' },
    { name: 'B', default: '${HOME}' },
    { name: 'C', value: '{c}', variables: { c: { value: '{{key}}' } } },
  ];
  const [plan] = plansOf({ remotes: [{ type: 'sse', url: 'https://example.com/${USER}', headers }] });
  expect(plan.inputs.map(({ name }) => name)).toEqual(['USER', 'GITHUB_TOKEN', 'B', 'c']);
  const { url, headers: sent } = plan.build('x', { USER: 'me', GITHUB_TOKEN: 'typed' });
  expect([url, sent]).toEqual(['https://example.com/me', { A: 'Bearer typed' }]);
});

test('what a record marks as secret is one, whatever its name', () => {
  const secret = { isSecret: true, isRequired: true };
  const item = npm({
    environmentVariables: [{ name: 'DSN', ...secret }],
    packageArguments: [{ type: 'positional', valueHint: 'pin', ...secret }],
  });
  const [remote] = plansOf({
    remotes: [{ type: 'sse', url: 'https://example.com/{id}/sse', variables: { id: secret } }],
  });
  const specs = [
    planPackage(item).build('x', { DSN: 'first-value', pin: 'second-value' }),
    remote.build('x', { id: 'third-value' }),
  ];
  expect(specs.flatMap(secretsOf).map(({ value }) => value)).toEqual(['first-value', 'second-value', 'third-value']);
});
