import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { taking, tool } from '#core/doctor/fixtures/catalogs.ts';
import { stateFile } from '#core/doctor/fixtures/patients.ts';
import { commandLine, npmServer, sonde, testServer } from '../../../e2e/support/servers.ts';

const serving = (...tools) => ['--server', commandLine(testServer('patient', '--file', stateFile({ tools })))];

async function snapshotFile(target, encode = (text) => text) {
  const file = stateFile({});
  writeFileSync(file, encode((await sonde(['snapshot', ...target])).stdout));
  return file;
}

test('a real server does not differ from its own snapshot, also as PowerShell saves it', async () => {
  const target = ['--server', commandLine(npmServer('everything'))];
  const file = await snapshotFile(target, (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(await sonde(['diff', file, ...target])).toEqual({ status: 0, stdout: 'No changes.\n', stderr: '' });
  // Listed only for a client that can sample, as the window can.
  expect(readFileSync(file, 'utf16le')).toContain('"trigger-sampling-request"');
});

test('a breaking change exits with 1', async () => {
  const files = await Promise.all(
    [[], ['port']].map((required) => snapshotFile(serving(taking({ port: {} }, { required })))),
  );
  const { status, stdout } = await sonde(['diff', ...files, '--json']);
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    { changes: [{ breaking: true, subject: 'tide', kind: 'tool', message: 'Input "port" is now required.' }] },
  ]);
});

test('a changed description is shown, with its invisible characters, and exits with 0', async () => {
  const file = await snapshotFile(serving(tool({ description: 'Tides.' })));
  const { status, stdout } = await sonde(['diff', file, ...serving(tool({ description: 'Tides.\u200b' }))]);
  expect([status, stdout]).toEqual([0, expect.stringContaining('- Tides.\n      + Tides.\\u{200b}\n')]);
});

test('unreadable input exits with 2, and a server that cannot be listed with 1', async () => {
  const file = await snapshotFile(serving(tool()));
  const broken = ['--server', commandLine(testServer('patient', '--ail', 'list-error'))];
  const runs = await Promise.all(
    [
      ['diff', file],
      ['diff', file, `${file}.gone`],
      ['diff', stateFile({}), file],
      ['snapshot', ...broken],
    ].map((args) => sonde(args)),
  );
  expect(runs.map(({ status, stdout }) => [status, stdout])).toEqual([
    [2, ''],
    [2, ''],
    [2, ''],
    [1, ''],
  ]);
});
