import type { FSWatcher } from 'chokidar';
import type { Engine } from './engine.ts';

/** Follows a list of files that may itself change. The watcher is loaded once the window is drawn. */
export class FileWatch {
  readonly #engine: Engine;
  readonly #onChange: () => void;
  #files = '';
  #watcher: Promise<FSWatcher> | undefined;

  constructor(engine: Engine, onChange: () => void) {
    this.#engine = engine;
    this.#onChange = onChange;
  }

  follow(files: string[]): void {
    if (this.#files === files.join('\n')) return;
    this.#files = files.join('\n');
    void this.#watcher?.then((old) => old.close());
    this.#watcher = this.#start(files);
  }

  async #start(files: string[]): Promise<FSWatcher> {
    await this.#engine.drawn.promise;
    const { watch } = await import('chokidar');
    // Waits for a write to settle, since editors and clients write in several steps.
    const watcher = watch(files, {
      ignoreInitial: true,
      awaitWriteFinish: { stabilityThreshold: 100, pollInterval: 50 },
    });
    // Reading again once the watch stands covers a change that came just before.
    for (const event of ['all', 'ready'] as const) watcher.on(event, () => this.#onChange());
    return watcher.on('error', (error) => this.#engine.report(error));
  }
}
