import type { App } from './app.ts';

/** Calls the engine as the window does, for what is repeated too often to click through. */
export async function invoke(app: App, channel: string, input?: unknown) {
  const json = await app.page.evaluate(
    ([service, method, inputJson]) => window.sonde.invoke(service, method, inputJson),
    [...channel.split('.'), JSON.stringify(input)],
  );
  const { result, problem } = JSON.parse(json);
  if (problem) throw new Error(`${channel}: ${problem.message}`);
  return result;
}

export async function serverIds(app: App): Promise<Record<string, string>> {
  const { groups } = await invoke(app, 'servers.all');
  return Object.fromEntries(groups.flatMap(({ servers }) => servers).map(({ id, spec }) => [spec.name, id]));
}

export const notices = (app: App) => app.page.getByRole('region', { name: 'Notices' });
