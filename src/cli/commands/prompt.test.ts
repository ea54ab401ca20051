import { expect, it } from 'vitest';
import { commandLine, sonde, testServer } from '../../../e2e/support/servers.ts';

const SERVER = ['--server', commandLine(testServer('harbour'))];

it('prints the messages, and sends every argument as a string', async () => {
  const { status, stdout } = await sonde(['prompt', 'passage', ...SERVER, '--arg', 'port=Oslo', '--arg', 'note=007']);
  expect(status).toBe(0);
  expect(stdout).toBe('user: Plan a passage to Oslo. Note: "007"\nassistant: Leave on the ebb.\n');
});

it('fails when an argument is missing', async () => {
  const { status, stderr } = await sonde(['prompt', 'passage', ...SERVER]);
  expect(status).toBe(1);
  expect(stderr).toContain('port');
});
