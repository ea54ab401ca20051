import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { commandLine, scratchFolder, sonde, startHttpServer, testServer } from '../../../e2e/support/servers.ts';

const SERVER = ['--server', commandLine(testServer('harbour'))];

it('prints a resource as text or as exact JSON', async () => {
  expect(await sonde(['read', 'harbour://manifest', ...SERVER])).toEqual({
    status: 0,
    stdout: '{"id":9007199254740993}\n',
    stderr: '',
  });
  const { stdout } = await sonde(['read', 'harbour://seal.bin', ...SERVER, '--json', '--revision', '2024-11-05']);
  expect(JSON.parse(stdout)).toEqual({
    contents: [{ uri: 'harbour://seal.bin', mimeType: 'application/octet-stream', blob: 'AAH+/w==' }],
  });
});

it('saves a blob, over HTTP+SSE', async () => {
  const [http, file] = [await startHttpServer('harbour', '--http'), join(scratchFolder(), 'seal.bin')];
  const { status } = await sonde(['read', 'harbour://seal.bin', '--url', `${http.url}/sse`, '--out', file]);
  http.stop();
  expect(status).toBe(0);
  expect([...readFileSync(file)]).toEqual([0, 1, 254, 255]);
});

it('fails with the error of an unknown resource', async () => {
  const { status, stdout, stderr } = await sonde(['read', 'harbour://nowhere', ...SERVER]);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain('harbour://nowhere');
});
