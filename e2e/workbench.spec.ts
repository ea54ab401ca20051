import { expect, test } from './support/app.ts';

test('a server restarts when it is saved, and the form stays as it was', async ({ app }) => {
  const tool = (name: string) => ({
    name,
    inputSchema: { type: 'object', properties: { message: { type: 'string' } } },
  });
  const tools = app.write('project/tools.json', [tool('echo'), tool('old')]);
  const source = `await import(${JSON.stringify(new URL('servers/raw.mjs', import.meta.url))});`;
  const script = app.write('project/server.mjs', source);
  const page = await app.launchWith({ mine: { command: process.execPath, args: [script, '--tools-file', tools] } });
  await app.connect('mine');
  await app.openTool('echo');
  await app.field('message').fill('half typed');
  await app.button('Restart on change').click();
  await app.field('Files and folders').waitFor();
  await app.checkView('restart-paths');
  await expect(page.getByLabel('Files and folders')).toHaveValue(/project$/);
  await app.button('Watch').click();
  await expect(app.button('Restart on change')).toHaveAttribute('aria-pressed', 'true');

  app.write('project/server.mjs', 'syntax error');
  await expect(app.serverRow('mine')).toHaveAttribute('aria-description', 'failed');
  app.write('project/tools.json', [tool('echo'), tool('fresh')]);
  app.write('project/server.mjs', source);
  await expect(page.getByRole('status', { name: 'Last restart' })).toContainText(
    /server\.mjs changed. 2 changes, 1 breaking[^]*old[^]*fresh/,
  );
  await expect(app.field('message')).toHaveValue('half typed');
  await app.checkView('restart');
});
