import { writeFile } from 'node:fs/promises';
import { entryNamed } from '#shared/catalog.ts';
import type { Handlers } from '#shared/contract/index.ts';
import type { BodyRef, ResultSource } from '#shared/contract/results.ts';
import { jsonAt } from '#shared/json-text.ts';
import { isEncoded } from '#shared/results/parts.ts';
import type { Validation } from '#shared/schema/validation.ts';
import { validateValue } from '#core/schema/validate.ts';
import type { Engine } from '../engine.ts';
import { OpenResult } from '../open-result.ts';
import { readFrame } from '../read-frame.ts';

const BYTES_PER_CHUNK = 750_000;
/** A result and a frame can be on screen at once. The rest is let go, as is all of it once nobody reads. */
const MAX_OPEN = 3;
const FORGET_AFTER_MS = 60_000;

const EXTENSIONS = new Map(Object.entries({ 'svg+xml': 'svg', mpeg: 'mp3', plain: 'txt', markdown: 'md' }));

function fileName(result: OpenResult, { which }: BodyRef): string {
  const part = typeof which === 'number' ? result.content.parts[which] : undefined;
  const named = /[\w-]{1,80}\.\w{1,8}$/.exec(part?.uri?.slice(-100) ?? '')?.[0];
  const subtype = /\/([\w+]{1,10})(?:;|$)/.exec(part?.mimeType ?? '')?.[1];
  const fallback = part && isEncoded(part) ? 'bin' : result.isJson(which) ? 'json' : 'txt';
  return named ?? `result.${subtype ? (EXTENSIONS.get(subtype) ?? subtype) : fallback}`;
}

export function service(engine: Engine): Handlers<'results'> {
  const { calls, servers, host } = engine;
  const opened = new Map<string, OpenResult>();
  const forget = setTimeout(() => opened.clear(), FORGET_AFTER_MS).unref();

  function load(source: ResultSource): OpenResult {
    if ('blocks' in source) return new OpenResult(source.blocks, 'blocks');
    if ('frameId' in source) {
      return new OpenResult(readFrame(engine, source.frameId, source.reveal)?.text ?? '', 'frame');
    }
    const stored = calls.get(source.callId);
    return new OpenResult(stored?.reply ?? '', stored?.call.outcome === 'broken' ? 'frame' : 'reply');
  }

  function open(source: ResultSource): OpenResult {
    const key = JSON.stringify(source);
    const result = opened.get(key) ?? load(source);
    opened.delete(key);
    for (const oldest of opened.keys()) if (opened.size >= MAX_OPEN) opened.delete(oldest);
    opened.set(key, result);
    forget.refresh();
    return result;
  }

  async function checkOutput(callId: string): Promise<Validation | null> {
    const call = calls.get(callId)?.call;
    if (call?.method !== 'tools/call' || call.outcome !== 'ok') return null;
    const tool = entryNamed(servers.live(call.serverId).lists.tools, call.subject);
    const schemaText = tool && jsonAt(tool.text, ['outputSchema']);
    if (!schemaText || schemaText === 'null') return null;
    const { structured } = open({ callId }).content;
    if (structured !== undefined) return validateValue(schemaText, structured);
    return { valid: false, errors: [{ pointer: '', message: 'is missing, though the tool declares an outputSchema' }] };
  }

  return {
    outline: ({ source, from }) => open(source).outline(from),
    preview: ({ source, which, pretty }) => open(source).preview(which, pretty),
    text: (body) => open(body.source).document(body).text,
    page: ({ body, ...wanted }) => open(body.source).document(body).page(wanted),
    find: ({ body, ...wanted }) => open(body.source).document(body).find(wanted),
    bytes: ({ source, part, chunk }) =>
      open(source)
        .bytes(part)
        .toString('base64', chunk * BYTES_PER_CHUNK, (chunk + 1) * BYTES_PER_CHUNK),
    copy: (body) => host.copy(open(body.source).document(body).text),
    async save(body) {
      const { source, which } = body;
      const result = open(source);
      const path = await host.pickSavePath(fileName(result, body));
      if (!path) return null;
      const isBytes = typeof which === 'number' && result.content.parts.slice(which, which + 1).some(isEncoded);
      await writeFile(path, isBytes ? result.bytes(which) : result.document(body).text);
      return path;
    },
    checkOutput,
    validate: ({ schemaText, valueText }) => validateValue(schemaText, valueText),
  };
}
