import type { Handlers } from '#shared/contract/index.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import { byteEscape } from '#shared/text.ts';
import { notifyDirectly, unescapeBytes } from '#core/connection/direct.ts';
import type { Engine } from '../engine.ts';
import { consoleEar } from '../protocol/console-ear.ts';

export function service(engine: Engine): Handlers<'console'> {
  const { servers, redactor, traffic, calls } = engine;
  const { listen } = engine.part(consoleEar);
  return {
    async sendBytes({ serverId, text, escapes }) {
      const { wire } = servers.connection(serverId).link;
      const revealed = redactor.reveal(text, 'json').text;
      listen(serverId);
      await wire.sendRaw(escapes ? unescapeBytes(revealed) : revealed);
    },
    async notify({ serverId, method, params }) {
      const expanded = await calls.expand(params, method);
      listen(serverId);
      await notifyDirectly(servers.connection(serverId), method, expanded);
    },
    editable(frameId) {
      const frame = traffic.frame(frameId);
      if (!frame) return null;
      const { base64, method, kind, text, finding } = frame;
      if (base64) return { bytes: atob(base64).replace(/[^ -[\]-~]/g, byteEscape), escapes: true };
      if (!method || finding || kind === 'response') return { bytes: text, escapes: false };
      return { method, params: prettyJson(jsonAt(text, ['params']) ?? '{}') };
    },
  };
}
