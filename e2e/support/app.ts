import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { type LaunchOptions, launchApp } from './launch.ts';
import { filesUnder, homeEnv } from './servers.ts';

export { expect };

/** The real app in a scratch home folder, with the steps that most tests share. */
export class App {
  electron!: ElectronApplication;
  page!: Page;
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), 'sonde-e2e-')));
  /** For `sonde()`, so that the command shares this app's data. */
  readonly env = homeEnv(this.home);
  readonly pageErrors: Error[] = [];

  async launch(options: LaunchOptions = {}) {
    ({ electron: this.electron, page: this.page } = await launchApp(this.home, options));
    this.page.on('pageerror', (error) => this.pageErrors.push(error));
    await this.page.getByRole('navigation', { name: 'Pages' }).waitFor();
    return this.page;
  }

  async restart() {
    await this.electron.close();
    return this.launch();
  }

  /** Writes a file under the scratch home, and gives its path. */
  write(name: string, content: string | object) {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
    return path;
  }

  /** The names of the files in the app's data folder that hold any of these. */
  filesWith(texts: string[]) {
    return filesUnder(this.env.SONDE_HOME)
      .filter(([, bytes]) => texts.some((text) => bytes.includes(text)))
      .map(([path]) => basename(path));
  }

  /** Launches on a config with these servers. */
  launchWith(mcpServers: object, options: LaunchOptions = {}) {
    return this.launch({ ...options, args: [this.write('mcp.json', { mcpServers })] });
  }

  /** A real drag from the desktop. */
  drop(...files: string[]) {
    return this.drag(files, ['dragEnter', 'dragOver', 'drop']);
  }

  async drag(files: string[], steps: ('dragEnter' | 'dragOver' | 'drop')[]) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of steps) await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  serverRow(name: string) {
    return this.page.getByRole('navigation', { name: 'Server list' }).getByRole('button', { name, exact: true });
  }

  async connect(name: string) {
    await this.serverRow(name).click();
    await this.button('Connect').click();
    await expect(this.serverRow(name)).toHaveAttribute('aria-description', 'connected');
  }

  async showTab(title: string) {
    await this.page
      .getByRole('tab', { name: new RegExp(`^${title}`) })
      .first()
      .click();
  }

  async openTool(name: string) {
    await this.page.getByRole('searchbox', { name: 'Filter tools' }).fill(name);
    await this.page.getByRole('option', { name, exact: true }).click();
    await this.page.getByRole('heading', { name, exact: true }).waitFor();
  }

  field(name: string) {
    return this.page.getByRole('textbox', { name: new RegExp(`^${name}\\b`) });
  }

  /** Opens a tool, fills in its text fields, and presses Run. */
  async run(tool: string, fields: Record<string, string> = {}) {
    await this.openTool(tool);
    for (const [name, value] of Object.entries(fields)) await this.field(name).fill(value);
    await this.button('Run').click();
  }

  /** Runs a command from the palette. */
  async command(title: string) {
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.page.getByRole('dialog').getByRole('combobox').fill(title);
    await this.page.getByRole('dialog').getByRole('option', { name: title }).first().click();
  }

  get response() {
    return this.page.getByRole('region', { name: 'Response' });
  }

  get traffic() {
    return this.page.getByRole('region', { name: 'Traffic' });
  }

  clipboard() {
    return this.electron.evaluate(({ clipboard }) => clipboard.readText());
  }

  /** Native file dialogs cannot be driven, so they answer with this path. */
  async answerFileDialogs(path: string) {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
    }, path);
  }

  /** Runs axe on the view in both colour schemes. With SONDE_SCREENSHOTS set to a folder, also saves it there at two sizes. */
  async checkView(name: string) {
    for (const colorScheme of ['dark', 'light'] as const) {
      await this.page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))).toEqual(
        [],
      );
      if (!process.env.SONDE_SCREENSHOTS) continue;
      for (const [width, height] of [
        [1920, 1080],
        [1280, 720],
      ] as const) {
        await this.page.setViewportSize({ width, height });
        await this.page.waitForTimeout(300);
        await this.page.screenshot({
          path: join(process.env.SONDE_SCREENSHOTS, `${name}-${colorScheme}-${width}.png`),
        });
      }
    }
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({}, provide) => {
    const app = new App();
    await provide(app);
    await app.electron?.close().catch(() => undefined);
    rmSync(app.home, { recursive: true, force: true, maxRetries: 5 });
    expect(app.pageErrors).toEqual([]);
  },
});
