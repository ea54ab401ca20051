import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import expected from './fixtures/expected.json';
import { readConfigFile } from './read.ts';

describe.each(Object.entries<any>(expected))('%s', (name, want) => {
  test('gives its expected result', async () => {
    const reading = readConfigFile(join(import.meta.dirname, 'fixtures', name));
    if (want.error)
      return expect(reading).rejects.toThrow(new RegExp(`line ${want.line}, column \\d+: .*${want.error}`));
    const { servers, problems } = await reading;
    expect(servers).toMatchObject(
      want.servers.map((server) => ({ ...server, name: server.name ?? expect.any(String) })),
    );
    expect(problems.map(({ message }) => message)).toEqual(want.problems.map((word) => expect.stringContaining(word)));
  });
});
