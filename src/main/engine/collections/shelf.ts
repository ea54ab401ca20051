import { statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Collection } from '#shared/collections/model.ts';
import type { CollectionSummary } from '#shared/contract/collections.ts';
import { problemOf } from '#shared/problem.ts';
import { CollectionSecrets } from '#core/collections/collection-secrets.ts';
import { consentToken } from '#core/collections/consent.ts';
import { Environments } from '#core/collections/environments.ts';
import { changeCollection, type CollectionFile, createCollection, readCollection } from '#core/collections/file.ts';
import { Library } from '#core/collections/library.ts';
import type { Engine } from '../engine.ts';
import { FileWatch } from '../file-watch.ts';

/** The open collections: read, watched for edits from outside, and changed. */
class Shelf {
  readonly library = new Library();
  readonly #engine: Engine;
  readonly #read = new Map<string, { stamp: string; file: CollectionFile }>();
  readonly #watch: FileWatch;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#watch = new FileWatch(engine, () => this.announce());
  }

  file(path: string): CollectionFile {
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.ctimeMs}/${stats?.size}/${stats?.ino}`;
    const cached = this.#read.get(path);
    const file = cached?.stamp === stamp ? cached.file : readCollection(path);
    this.#read.set(path, { stamp, file });
    return file;
  }

  list(): CollectionSummary[] {
    const paths = this.library.paths();
    this.#watch.follow(paths);
    return paths.map((path) => {
      try {
        const { revision, collection } = this.file(path);
        return {
          path,
          revision,
          name: collection.name,
          requests: collection.requests.length,
          environments: [...collection.environments.keys()],
        };
      } catch (error) {
        const name = this.#read.get(path)?.file.collection.name ?? basename(path);
        return { path, revision: '', name, requests: 0, environments: [], problem: problemOf(error) };
      }
    });
  }

  announce(): void {
    this.#engine.emit('collections.changed', this.list());
  }

  open(given: string): string {
    const { path } = this.file(resolve(given));
    this.library.add(path);
    this.announce();
    return path;
  }

  /** `isOwn` says that the servers are the user's own, so that running them needs no consent. */
  async create(contents: Pick<Collection, 'name' | 'servers' | 'requests'>, isOwn: boolean): Promise<string> {
    const path = this.library.freePath(contents.name);
    const secrets = await this.#secretsOf(path, '');
    const { collection } = createCollection(path, contents, secrets);
    this.library.add(path, isOwn ? consentToken(collection) : undefined);
    this.announce();
    await secrets.keep();
    return path;
  }

  /** What the user adds to a collection that they had agreed to needs no new consent. */
  async change(
    path: string,
    revision: string | undefined,
    edit: (file: CollectionFile, secrets: CollectionSecrets) => string,
  ): Promise<void> {
    const secrets = await this.#secretsOf(path, this.file(path).text);
    let hadConsent = false;
    const { collection } = changeCollection(
      path,
      (file) => {
        hadConsent = this.library.consentOf(path) === consentToken(file.collection);
        return edit(file, secrets);
      },
      revision,
    );
    if (hadConsent) this.library.add(path, consentToken(collection));
    this.announce();
    await secrets.keep();
  }

  async #secretsOf(path: string, text: string): Promise<CollectionSecrets> {
    const { secrets: store, workspace } = this.#engine;
    const secrets = await CollectionSecrets.open(path, text, store);
    // An argument may repeat any secret that Sonde knows, under a name that does not give it away.
    const environments = new Environments(store);
    for (const { name } of environments.list().environments) await environments.variables(name, secrets);
    for (const server of await workspace.servers()) secrets.addServer(await workspace.unsealed(server));
    return secrets;
  }
}

export const shelf = (engine: Engine): Shelf => new Shelf(engine);
