import { expect, test } from 'vitest';
import { serverSpec } from '#shared/server.ts';
import { callLine } from './call-line.ts';

test('a copied command spells a server out only where that shows no secret', () => {
  const line = (fields, target = 'find') =>
    callLine(
      { kind: 'tool', target, argumentsText: '{ "n": 1.0 }' },
      { spec: serverSpec({ name: 's', ...fields }), file: null, overridden: false },
      'posix',
    );
  expect(line({ command: 'node', args: ['a.js'], env: { MODE: 'x' } })).toBe(
    `sonde call find --server 'node a.js' --env MODE=x --args '{"n":1.0}'`,
  );
  expect(line({ url: 'https://example.com', headers: { Authorization: 'Bearer abcdefgh' } }, '--help')).toBe(
    `sonde call --saved s --args '{"n":1.0}' -- --help`,
  );
});
