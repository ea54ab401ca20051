import type { HeardFrame } from '#shared/contract/console.ts';
import type { Frame } from '#shared/frame.ts';
import type { Engine } from '../engine.ts';

const MAX_FRAMES = 20;
const SHOWN_CHARACTERS = 4000;

/** Bytes and notifications have no reply to wait for, so the console shows the next few frames, whatever they are. */
export function consoleEar(engine: Engine): {
  listen: (serverId: string) => void;
  hear: (serverId: string, frame: Frame) => void;
} {
  const heard = new Map<string, HeardFrame[]>();
  return {
    listen(serverId) {
      heard.set(serverId, []);
      engine.emit('console.heard', { serverId, frames: [] });
    },
    hear(serverId, { id, kind, direction, finding, text, http }) {
      const frames = heard.get(serverId);
      if (!frames) return;
      // What comes after another request is that request's.
      if (direction === 'out') return void (kind === 'request' && frames.length > 0 && heard.delete(serverId));
      const whole = text || (http ? `HTTP ${http.status}` : '');
      const shown = engine.redactor.redact(whole.slice(0, 10 * SHOWN_CHARACTERS)).slice(0, SHOWN_CHARACTERS);
      if (frames.push({ id, kind, finding: engine.redactor.redactValue(finding), text: shown }) >= MAX_FRAMES)
        heard.delete(serverId);
      engine.emit('console.heard', { serverId, frames });
    },
  };
}
