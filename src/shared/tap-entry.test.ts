import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serverSpec } from './server.ts';
import { withoutTap, withTap } from './tap-entry.ts';

const SONDE = {
  command: 'C:\\Apps\\Sonde.exe',
  args: ['C:\\Apps\\resources\\app.asar\\bin\\sonde.mjs'],
  env: { ELECTRON_RUN_AS_NODE: '1' },
};
const word = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom('--', 'tap', 'sonde'));

test('unwrapping gives back any entry', () => {
  const env = fc.dictionary(fc.constantFrom('A', 'NODE_OPTIONS', 'ELECTRON_RUN_AS_NODE'), fc.string(), {
    noNullPrototype: true,
  });
  fc.assert(
    fc.property(fc.record({ name: word, command: word, args: fc.array(word), env }), (fields) => {
      expect(withoutTap(withTap(serverSpec(fields), SONDE, '/home'))).toEqual(serverSpec(fields));
    }),
  );
});

test("the server's Node options do not reach the tap", () => {
  const { env } = withTap(
    serverSpec({ name: 'a', command: 'node', env: { NODE_OPTIONS: '--inspect' } }),
    SONDE,
    '/home',
  );
  expect(env).toEqual({ SONDE_TAP_NODE_OPTIONS: '--inspect', ELECTRON_RUN_AS_NODE: '1' });
});

test('knows an entry that was tapped by hand, and no other', () => {
  const unwrapped = (command, ...args) => withoutTap(serverSpec({ name: 'a', command, args }))?.command;
  expect([unwrapped('npx', '-y', 'mcp-sonde@1', 'tap', '--', 'uvx', 'a'), unwrapped('brew', 'tap', '--', 'a')]).toEqual(
    ['uvx', undefined],
  );
});
