import type { Page } from '@playwright/test';

export interface PaintTiming {
  /** From the input event to the end of the first frame that shows the outcome. */
  ms: number;
  /** The longest that the page's thread was busy without a break in that time. */
  stallMs: number;
}

/**
 * An element that matches `selector` and, if given, contains `text`; with `gone`, the absence of one. With no
 * selector, any change to the page that brings `text`, which is cheaper to watch for on a large page.
 */
export interface Outcome {
  selector?: string;
  text?: string;
  gone?: boolean;
  /** An element to click as soon as it appears, when the outcome lies one step further. */
  via?: string;
}

/** Text, because the TypeScript loader adds helpers to functions that the page does not have. */
const WATCH = `({ selector, text = '', gone = false, via }) => {
  window.paintTiming = new Promise((resolve) => {
    let started, beat, stallMs = 0;
    const pulse = () => { stallMs = Math.max(stallMs, -beat + (beat = performance.now())); };
    const has = (node) => node.textContent.includes(text);
    const brings = ({ type, target, addedNodes }) => !text || (type === 'characterData' ? has(target) : [...addedNodes].some(has));
    const isShown = (changes) => (selector ? gone !== [...document.querySelectorAll(selector)].some(has) : changes.some(brings));
    const start = ({ timeStamp }) => {
      if (started !== undefined) return;
      [started, beat] = [timeStamp, performance.now()];
      const heart = setInterval(pulse, 4);
      const check = (changes) => {
        const step = via && document.querySelector(via);
        if (step) { via = undefined; setTimeout(() => step.click()); }
        if (!isShown(changes)) return;
        observer.disconnect();
        requestAnimationFrame(() => {
          const afterPaint = new MessageChannel();
          afterPaint.port1.onmessage = () => { pulse(); clearInterval(heart); resolve({ ms: performance.now() - started, stallMs }); };
          afterPaint.port2.postMessage(0);
        });
      };
      const observer = new MutationObserver(check);
      observer.observe(document.body, { childList: true, subtree: true, characterData: true, attributes: Boolean(selector) || !text });
      check([]);
    };
    for (const type of ['click', 'keydown', 'drop', 'wheel', 'input']) addEventListener(type, start, { capture: true, once: true });
  });
}`;

/** Times `act` inside the page, so that the driver's own delays do not count. */
export async function timeToPaint(page: Page, outcome: Outcome, act: () => Promise<unknown>): Promise<PaintTiming> {
  await page.evaluate(`(${WATCH})(${JSON.stringify(outcome)})`);
  await act();
  return page.evaluate<PaintTiming>('window.paintTiming');
}
