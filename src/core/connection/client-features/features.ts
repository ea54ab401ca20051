import { homedir } from 'node:os';
import { basename, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ClientCapabilities, Implementation } from '@modelcontextprotocol/client';
import { asObject } from '#shared/catalog.ts';
import { CLIENT_FEATURES, type ClientFeature, existsIn, type LogLevel } from '#shared/client-settings.ts';
import { jsonAt, jsonEntries, jsonObject, tryParseJson } from '#shared/json-text.ts';
import { INVALID_PARAMS, METHOD_NOT_FOUND } from '#shared/rpc-errors.ts';
import type { ServerOptions } from '#shared/server.ts';
import { VERSION } from '#core/version.ts';
import { capabilitiesOf } from './capabilities.ts';
import { type Ask, type Question, Refusal } from './question.ts';

export interface FeatureOptions {
  /** What this door can do besides tasks, and roots where there are some. The server's settings may take any away. */
  offers?: ClientFeature[];
  /** Answers elicitation and sampling. */
  ask?: Ask;
}

function featureFor({ method, params }: Question): ClientFeature | undefined {
  if (method === 'elicitation/create') return asObject(tryParseJson(params)).mode === 'url' ? 'url' : 'form';
  if (method === 'sampling/createMessage') return 'sampling';
  return method === 'roots/list' ? 'roots' : undefined;
}

function rootOf(text: string): { uri: string; name?: string } {
  // Two letters or more, since one is a Windows drive.
  if (/^[a-z][a-z\d+.-]+:/i.test(text)) return { uri: text };
  const path = resolve(text.replace(/^~(?=$|[\\/])/, homedir));
  return { uri: pathToFileURL(path).href, name: basename(path) || undefined };
}

/** Sonde's side of one connection: who it says it is, what it declares, and how it answers the server's questions. */
export class ClientFeatures {
  readonly info: Implementation;
  readonly declared: Set<ClientFeature>;
  readonly capabilities: ClientCapabilities;
  /** Folders or URIs. */
  roots: string[];
  logLevel: LogLevel | undefined;
  readonly #ask: Ask | undefined;
  readonly #closed = new AbortController();

  constructor({ client = {}, revision, roots = [] }: ServerOptions = {}, { offers = [], ask }: FeatureOptions = {}) {
    const offered: ClientFeature[] = ['tasks', ...offers, ...(roots.length > 0 ? ['roots' as const] : [])];
    this.info = { name: client.name || 'sonde', version: client.version || VERSION };
    this.declared = new Set(offered.filter((name) => existsIn(name, revision) && !client.without?.includes(name)));
    this.capabilities = capabilitiesOf(this.declared, revision);
    this.roots = roots;
    this.#ask = ask;
  }

  /** Aborts when `signal` does, or when the connection closes. */
  until(signal: AbortSignal | undefined): AbortSignal {
    return signal ? AbortSignal.any([signal, this.#closed.signal]) : this.#closed.signal;
  }

  close(): void {
    this.#closed.abort();
  }

  async answer(question: Question, signal: AbortSignal | undefined): Promise<string> {
    const feature = featureFor(question);
    if (!feature) {
      const message = `The server asked for ${question.method}, which is no request that a client answers.`;
      throw new Refusal(message, 'Ask only for elicitation, sampling or roots.', METHOD_NOT_FOUND);
    }
    if (this.declared.has(feature)) {
      if (feature === 'roots')
        return JSON.stringify({
          roots: this.roots
            .map((root) => root.trim())
            .filter(Boolean)
            .map(rootOf),
        });
      if (this.#ask) return this.#ask(question, this.until(signal));
    }
    throw new Refusal(
      `The server asked for a capability that the client has not declared: ${CLIENT_FEATURES[feature].title}.`,
      "Have the server check the client's capabilities first. To declare it, use the server's Settings in the window, or --answer or --root in the command.",
      question.method === 'elicitation/create' && this.capabilities.elicitation ? INVALID_PARAMS : METHOD_NOT_FOUND,
    );
  }

  /** Answers an `inputRequests` map, in its order. Both are JSON text. */
  async answerAll(requests: string, signal: AbortSignal | undefined): Promise<string> {
    const answers = new Map<string | number, string>();
    for (const [key, request] of jsonEntries(requests)) {
      const method = String(asObject(tryParseJson(request)).method);
      answers.set(key, await this.answer({ method, params: jsonAt(request, ['params']) ?? '{}' }, signal));
    }
    return jsonObject(Object.fromEntries(answers));
  }
}
