import { type App, expect } from './app.ts';

export const dialogOf = (app: App) => app.page.getByRole('dialog');

export const press = (app: App, name: string) => dialogOf(app).getByRole('button', { name, exact: true }).click();

/** Chooses a row of the Resources or Prompts tab. */
export async function choose(app: App, noun: 'resources' | 'prompts', name: string) {
  await app.page.getByRole('searchbox', { name: `Filter ${noun}` }).fill(name);
  await app.page.getByRole('option', { name, exact: true }).click();
}

export const argument = (app: App, name: string) => app.page.getByRole('combobox', { name: new RegExp(`^${name}\\b`) });

/** Filters Traffic, and gives the rows that are left. */
export async function trafficRows(app: App, query: string) {
  await app.traffic.getByRole('searchbox').fill(query);
  return app.traffic.getByRole('row');
}

export async function expectInTraffic(app: App, query: string, text: string) {
  await expect((await trafficRows(app, query)).filter({ hasText: text }).first()).toBeVisible();
}

/** Keeps the system's browser shut, and gives a function that lists what would have been opened. */
export async function catchOpenedUrls(app: App) {
  await app.electron.evaluate(({ shell }) => {
    const opened = (globalThis.opened = []);
    shell.openExternal = async (url) => void opened.push(url);
  });
  return () => app.electron.evaluate(() => globalThis.opened);
}
