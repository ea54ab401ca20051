// Checks that what a hostile server wrote has stayed text.
import type { Locator } from '@playwright/test';
import { type App, expect } from './app.ts';

export async function expectOnlyText(app: App, view: string) {
  const found = await app.page.evaluate(() => ({
    ran: 'hostileRan' in window,
    polluted: 'polluted' in {} || 'polluted' in Object,
    elements: [
      ...document.querySelectorAll(
        '[data-hostile], iframe:not([src^=sonde-app]), object, embed, [src^=http], [src^=java], [href^=java], [href^=file]:not(link)',
      ),
    ].map(({ outerHTML }) => outerHTML),
    brokenViews: document.body.innerText.match(
      /.*(is not a function|is not iterable|Cannot read prop|Cannot convert|React error|native code|\[object Object\]).*/g,
    ),
  }));
  expect.soft(found, view).toEqual({ ran: false, polluted: false, elements: [], brokenViews: null });
}

/** Waits until nothing is loading, and the page has been drawn. */
export async function settled(app: App) {
  await app.page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve, { timeout: 500 }))),
  );
  await expect(app.page.getByText(/^Loading…/)).toHaveCount(0);
}

export async function visitEach(app: App, items: Locator, view: string, inside?: (name: string) => Promise<void>) {
  await expect(items.first(), `${view} has something to visit`).toBeAttached();
  for (let index = 0; index < Math.min(await items.count(), 12); index++) {
    const name = `${view} > ${JSON.stringify((await items.nth(index).textContent())?.slice(0, 20))}`;
    await items.nth(index).dispatchEvent('mousedown');
    await items.nth(index).dispatchEvent('click');
    await settled(app);
    await inside?.(name);
    await expectOnlyText(app, name);
  }
}

/** The page only lends its parsers. */
export async function expectInertDocument(
  app: App,
  label: string,
  type: 'text/html' | 'application/xml',
  text: string,
) {
  const parsed = await app.page.evaluate(
    (given) => {
      const { documentElement: root } = new DOMParser().parseFromString(given.text, given.type);
      const live = root.querySelectorAll('[data-hostile], script, img, parsererror, [href^=java], [href^=file]');
      return { live: [...live].map(({ outerHTML }) => outerHTML), hasText: root.outerHTML.includes('HOSTILE') };
    },
    { type, text },
  );
  expect.soft(parsed, label).toEqual({ live: [], hasText: true });
}
