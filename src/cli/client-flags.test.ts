import { describe, expect, it } from 'vitest';
import { serve } from '../../e2e/support/http.ts';
import { commandLine, sonde, testServer } from '../../e2e/support/servers.ts';

describe.each(['2026-07-28', '2025-11-25'])('in %s', (revision) => {
  const call = (tool, ...flags) =>
    sonde(['call', tool, '--server', commandLine(testServer('harbour')), '--revision', revision, ...flags]);

  it('answers from --answer, over the defaults', async () => {
    const { stdout, stderr } = await call('book', '--answer', '{"vessel":"Fram"}');
    expect(stdout).toBe('ANSWER:{"action":"accept","content":{"nights":2,"vessel":"Fram"}}\n');
    expect(stderr).toContain('The server asks: Which vessel needs a berth?');
    expect((await call('summarise', '--answer', 'Calm seas')).stdout).toContain('"text":"Calm seas"');
  });

  it('fails at once when it cannot answer', async () => {
    const { status, stdout, stderr } = await call('book', '--capabilities', 'form');
    expect(status).toBe(1);
    expect(stdout + stderr).toContain('no --answer is left');
  });

  it('offers --root, and prints the log from --log-level up', async () => {
    expect((await call('folders', '--root', 'file:///srv/charts')).stdout).toContain('"uri":"file:///srv/charts"');
    expect((await call('log', '--log-level', 'warning')).stderr).toBe('[error] anchor dragging\n');
  });
});

it('gives the name of --client-name', async () => {
  const http = await serve((_request, response) => response.writeHead(500).end());
  await sonde(['call', 'any', '--url', http.url, '--client-name', 'old-client']);
  http.stop();
  expect(http.requests[0].body).toContain('"name":"old-client"');
});
