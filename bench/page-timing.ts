import type { Page } from '@playwright/test';

export interface PaintTiming {
  /** From the input event to the end of the first frame that shows the outcome. */
  ms: number;
  /** The longest that the page's thread was busy without a break in that time. */
  stallMs: number;
}

/** An element that matches `selector` and, if given, contains `text`. With `gone`, the absence of one. */
export interface Outcome {
  selector: string;
  text?: string;
  gone?: boolean;
}

/** Text, because the TypeScript loader adds helpers to functions that the page does not have. */
const WATCH = `({ selector, text = '', gone = false }) => {
  window.paintTiming = new Promise((resolve) => {
    let started, stallMs = 0, beat;
    const start = (event) => { started ??= event.timeStamp; beat ??= performance.now(); };
    for (const type of ['click', 'keydown', 'drop', 'wheel']) addEventListener(type, start, { capture: true, once: true });
    const pulse = () => { if (beat) stallMs = Math.max(stallMs, -beat + (beat = performance.now())); };
    const heart = setInterval(pulse, 4);
    const isShown = () => gone !== [...document.querySelectorAll(selector)].some((element) => element.textContent.includes(text));
    const frame = () => {
      if (started === undefined || !isShown()) return requestAnimationFrame(frame);
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => { pulse(); clearInterval(heart); resolve({ ms: performance.now() - started, stallMs }); };
      afterPaint.port2.postMessage(0);
    };
    frame();
  });
}`;

/** Times `act` inside the page, so that the driver's own delays do not count. */
export async function timeToPaint(page: Page, outcome: Outcome, act: () => Promise<unknown>): Promise<PaintTiming> {
  await page.evaluate(`(${WATCH})(${JSON.stringify(outcome)})`);
  await act();
  return page.evaluate<PaintTiming>('window.paintTiming');
}
