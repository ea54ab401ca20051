import { ROOT } from '../../e2e/support/servers.ts';
import { runElectron } from './electron.ts';
import { settle, type Subject, timeClick } from './subject.ts';

export async function openSonde(config: string, home: string, emptyAppMiB: number): Promise<Subject> {
  const { page, launchMs, memoryMiB, close } = await runElectron([ROOT, config], home);
  const filter = page.locator('input[aria-label="Filter tools"]');
  return {
    page,
    launchMs,
    filter,
    close,
    memoryMiB: () => memoryMiB() - emptyAppMiB,
    connect: (firstTool) =>
      timeClick(page.getByRole('button', { name: 'Connect', exact: true }), {
        selector: '[role=option]',
        text: firstTool,
      }),
    async choose(tool, fields) {
      await page.getByRole('option', { name: tool, exact: true }).click();
      for (const [name, text] of Object.entries(fields))
        await page.getByRole('textbox', { name: new RegExp(`^${name}`) }).fill(text);
      await settle();
    },
    run: (text) =>
      timeClick(page.getByRole('button', { name: 'Run', exact: true }), { selector: '[aria-label=Response]', text }),
  };
}
