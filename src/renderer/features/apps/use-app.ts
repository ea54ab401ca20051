import { type RefObject, useEffect, useState } from 'react';
import type { AppFrame, OpenApp } from '#shared/contract/apps.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api, onEvent } from '#renderer/app/api.ts';

/** Messages are counted as they are taken in, which a busy machine does slowly. So the span is a long one. */
const [MAX_MESSAGES, SPAN_MS] = [2000, 10_000];
const MAX_MESSAGE_CHARACTERS = 32_000_000;
const RESIZE_SETTLE_MS = 150;

const TOO_MUCH: Problem = {
  code: 'app-flood',
  message: 'The app was closed: it sent more than 2,000 messages in 10 seconds, or one of more than 32 MB.',
  fix: 'Its messages so far are in Traffic. Look for a loop.',
};

function jsonOf(data: unknown): string {
  try {
    return JSON.stringify(data) ?? 'null';
  } catch {
    return '"(a value that is not JSON)"';
  }
}

/** Carries messages between the frame and the engine, which alone reads them. Gives the function that stops it. */
function relay(id: string, frame: RefObject<HTMLIFrameElement | null>, onFlood: () => void): () => void {
  let [since, count] = [0, 0];
  function onMessage({ source, data, timeStamp }: MessageEvent): void {
    if (!source || source !== frame.current?.contentWindow) return;
    if (timeStamp - since > SPAN_MS) [since, count] = [timeStamp, 0];
    const json = jsonOf(data);
    if (++count > MAX_MESSAGES || json.length > MAX_MESSAGE_CHARACTERS) onFlood();
    else void api.apps.post({ id, json });
  }
  window.addEventListener('message', onMessage);
  const stopEvents = onEvent('apps.message', (message) => {
    // The window's policy keeps the frame on Sonde's own scheme.
    if (message.id === id) frame.current?.contentWindow?.postMessage(JSON.parse(message.json), '*');
  });
  return () => {
    window.removeEventListener('message', onMessage);
    stopEvents();
  };
}

/** Opens a call's app for as long as the component is on screen. `box` is the space that its frame fills. */
export function useApp(
  callId: string,
  box: RefObject<HTMLElement | null>,
  frame: RefObject<HTMLIFrameElement | null>,
): { app?: OpenApp; problem?: Problem } {
  const [state, setState] = useState<{ app?: OpenApp; problem?: Problem }>({});
  useEffect(() => {
    const dark = matchMedia('(prefers-color-scheme: dark)');
    const measure = (): AppFrame => ({
      theme: dark.matches ? 'dark' : 'light',
      width: box.current?.clientWidth ?? 0,
      height: box.current?.clientHeight ?? 0,
    });
    const left = new AbortController();
    function show(app: OpenApp): void {
      const { id } = app;
      if (left.signal.aborted) return void api.apps.close(id);
      const stopRelay = relay(id, frame, () => {
        left.abort();
        setState({ problem: TOO_MUCH });
      });
      let timer: number | undefined;
      function reframe(): void {
        clearTimeout(timer);
        timer = window.setTimeout(() => void api.apps.reframe({ id, frame: measure() }), RESIZE_SETTLE_MS);
      }
      const sizes = new ResizeObserver(reframe);
      if (box.current) sizes.observe(box.current);
      dark.addEventListener('change', reframe, { signal: left.signal });
      left.signal.addEventListener('abort', () => {
        clearTimeout(timer);
        sizes.disconnect();
        stopRelay();
        void api.apps.close(id);
      });
      setState({ app });
    }
    api.apps.open({ callId, frame: measure() }).then(show, (error: unknown) => setState({ problem: problemOf(error) }));
    return () => left.abort();
  }, [callId, box, frame]);
  return state;
}
