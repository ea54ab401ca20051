import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitCommandLine } from '#shared/config/command-line.ts';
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

test('a spelled-out server and its arguments come back from the line as they were', () => {
  const word = fc.string({ unit: fc.constantFrom(...'aC:.=- \n\'"\\$') });
  fc.assert(
    fc.property(word, fc.array(word), word, (name, args, value) => {
      const spec = serverSpec({ name: 's', command: `a${name}`, args });
      const call = { kind: 'tool', target: 'find', argumentsText: JSON.stringify({ value }) };
      const words = splitCommandLine(callLine(call, { spec, file: null, overridden: false }, 'posix'));
      expect(words).toEqual(['sonde', 'call', 'find', '--server', expect.any(String), '--args', call.argumentsText]);
      expect(splitCommandLine(words[4])).toEqual([spec.command, ...args]);
    }),
  );
});
