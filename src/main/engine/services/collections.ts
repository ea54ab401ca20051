import { rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { asObject, entryNamed } from '#shared/catalog.ts';
import type { Assertion, SavedRequest } from '#shared/collections/model.ts';
import { answerOf, assertionsFor } from '#shared/collections/save-as-test.ts';
import { escapeBraces } from '#shared/collections/variables.ts';
import type { Handlers } from '#shared/contract/index.ts';
import { SECRET_REFERENCE } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { withoutTap } from '#shared/tap-entry.ts';
import { CollectionSecrets } from '#core/collections/collection-secrets.ts';
import { consentToken } from '#core/collections/consent.ts';
import { removeRequest, swapRequests } from '#core/collections/edit.ts';
import { Environments } from '#core/collections/environments.ts';
import { type CollectionFile, copyCollection, withRequest } from '#core/collections/file.ts';
import { mapValues } from '#core/config/resolve.ts';
import { dataPath } from '#core/paths.ts';
import type { Engine } from '../engine.ts';
import { Runs } from '../collections/runs.ts';
import { shelf } from '../collections/shelf.ts';

/** Generous, since a shared CI machine is much slower than the one that the test was made on. */
const latencyBound = (latencyMs: number): number => Math.ceil(Math.max(latencyMs * 10, 1) / 1000) * 1000;

export function service(engine: Engine): Handlers<'collections'> {
  const { workspace, redactor, secrets: store, calls, servers, host } = engine;
  const collections = engine.part(shelf);
  const runs = new Runs(engine);

  /** The request may repeat a secret that Sonde has only seen in traffic, under a name that does not give it away. */
  function withSafeRequest(
    index: number,
    request: SavedRequest,
    spec?: ServerSpec,
  ): (file: CollectionFile, secrets: CollectionSecrets) => string {
    return (file, secrets) => {
      const texts = [request.target, request.argumentsText, ...request.expect.map(({ valueText }) => valueText)];
      for (const [reference, name = ''] of redactor.redact(texts.join('\n')).matchAll(SECRET_REFERENCE)) {
        const { text, missing } = redactor.reveal(reference, 'text');
        if (missing.length === 0) secrets.add(name, text);
      }
      return withRequest(file, index, request, secrets, spec);
    };
  }

  async function add({
    path,
    serverId,
    request,
  }: {
    path: string;
    serverId: string;
    request: SavedRequest;
  }): Promise<void> {
    const entry = await workspace.unsealed(await workspace.server(serverId));
    const { isLiteral } = await new Environments(store).activeScope(redactor);
    // Braces that the window sent as they stood must be sent so from the collection too.
    const spec = mapValues(withoutTap(entry) ?? entry, (text) => escapeBraces(text, isLiteral));
    const argumentsText =
      request.argumentsText && escapeBraces(redactor.reveal(request.argumentsText, 'json').text, isLiteral);
    const saved = { ...request, target: escapeBraces(request.target, isLiteral), argumentsText };
    await collections.change(path, undefined, withSafeRequest(Infinity, saved, spec));
  }

  function suggest(callId: string): Assertion[] {
    const stored = calls.get(callId);
    if (!stored?.reply) return [];
    const { serverId, subject, method, latencyMs } = stored.call;
    const answer = answerOf(redactor.redact(stored.reply));
    const tool = method === 'tools/call' ? entryNamed(servers.live(serverId).lists.tools, subject) : undefined;
    const hasSchema = answer.outcome === 'ok' && asObject(tool?.value).outputSchema !== undefined;
    const timely = { check: 'latencyUnderMs', valueText: String(latencyBound(latencyMs)) } as const;
    return [...assertionsFor(answer), ...(hasSchema ? [{ check: 'fitsOutputSchema' } as const] : []), timely];
  }

  async function move(path: string): Promise<string | null> {
    const destination = await host.pickSavePath(basename(path));
    if (!destination || destination === path) return null;
    const file = collections.file(path);
    const hadConsent = collections.library.consentOf(path) === consentToken(file.collection);
    const { collection } = copyCollection(file, destination);
    (await CollectionSecrets.open(path, file.text, store)).copyTo(destination);
    collections.library.add(destination, hadConsent ? consentToken(collection) : undefined);
    collections.library.remove(path);
    // Only Sonde's own copy is deleted. One in a folder of the user's is theirs to remove.
    if (dirname(path) === dataPath('collections')) rmSync(path);
    collections.announce();
    return destination;
  }

  return {
    list: () => collections.list(),
    get(path) {
      const { revision, collection } = collections.file(path);
      return { revision, requests: collection.requests, servers: collection.servers.map(({ name }) => name) };
    },
    open: (path) => collections.open(path),
    create: (name) => collections.create({ name, servers: [], requests: [] }, true),
    move,
    close(path) {
      collections.library.remove(path);
      collections.announce();
    },
    add,
    put: ({ path, revision, index, request }) => collections.change(path, revision, withSafeRequest(index, request)),
    remove: ({ path, revision, index }) => collections.change(path, revision, ({ text }) => removeRequest(text, index)),
    swapWithNext: ({ path, revision, index }) =>
      collections.change(path, revision, ({ text }) => swapRequests(text, index)),
    suggest,
    run: (request) => runs.run(request),
    stop: (path) => runs.stop(path),
  };
}
