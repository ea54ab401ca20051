import { expect, test } from './support/app.ts';
import { testServer } from './support/servers.ts';

test('each failure gets a cause and a next step, and the other servers carry on', async ({ app }) => {
  const page = await app.launchWith({
    good: testServer('raw'),
    missing: { command: 'no-such-server' },
    nowhere: { ...testServer('raw'), cwd: `${app.home}/absent` },
    exits: testServer('raw', '--fault', 'exit'),
    noisy: testServer('raw', '--fault', 'noisy'),
    silent: testServer('raw', '--fault', 'silent'),
    crashes: testServer('raw'),
  });
  await app.connect('good');
  const expected = {
    missing: /"no-such-server" was not found.*Install it.*PATH searched/s,
    nowhere: /absent" does not exist.*Create the folder/s,
    noisy: /stdout that is not JSON-RPC.*Log to stderr/s,
    silent: /no answer to the handshake/,
    exits: /exited with code 3 before the handshake.*LEDGER_PATH is not set/s,
  };
  for (const [name, message] of Object.entries(expected)) {
    await app.serverRow(name).click();
    await app.button('Connect').click();
    await expect(page.getByRole('alert').first()).toContainText(message);
  }
  await expect(app.traffic).toContainText(/stderr FATAL.*exited with code 3/s);
  await app.checkView('failed');
  await app.serverRow('noisy').click();
  await app.command('Dismiss the notice');
  await expect(page.getByRole('alert')).toBeHidden();

  await app.connect('crashes');
  await app.run('crash');
  await expect(app.response).toContainText(/code 7 in the middle of a call.*on fire/s);
  await expect(app.traffic).toContainText('tools/call crash');
  await app.checkView('crashed');
  await app.connect('crashes');

  await app.drop(app.write('broken.json', '{\n  "mcpServers": {\n    "a": {"command": "x"}\n    "b": {}\n  }\n}'));
  await expect(page.getByRole('region', { name: 'Notices' })).toContainText(/line 4, column 5/i);
  await app.checkView('notice');
  await app.serverRow('good').click();
  await app.run('echo', { message: 'still here' });
  await expect(app.response).toContainText('ECHO:still here');
});
