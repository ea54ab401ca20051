import { SondeError } from '#shared/problem.ts';
import { type Settings, settingsSchema } from '#shared/settings.ts';
import { dataPath } from '#core/paths.ts';
import { StoredFile } from '#core/stored-file.ts';
import type { Engine } from './engine.ts';

type Place = NonNullable<Settings['secretsWithoutKeychain']>;

export class Preferences {
  readonly #engine: Engine;
  readonly #file = new StoredFile(dataPath('settings.json'), 1, settingsSchema);
  #settings: Settings | undefined;
  #waiting: ((place: Place | null) => void)[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get settings(): Settings {
    try {
      return (this.#settings ??= this.#file.read());
    } catch (error) {
      this.#engine.report(error);
      return (this.#settings = settingsSchema.parse({}));
    }
  }

  change(changes: Partial<Settings>): Settings {
    return (this.#settings = this.#file.update((settings) => void Object.assign(settings, changes)));
  }

  /** Where a typed secret goes. With no keychain, the user is asked once. */
  async secretPlace(): Promise<Place | 'keychain'> {
    if (await this.#engine.host.hasKeychain()) return 'keychain';
    const place =
      this.settings.secretsWithoutKeychain ??
      (await new Promise<Place | null>((resolve) => {
        this.#waiting.push(resolve);
        this.#engine.emit('app.askSecretPlace');
      }));
    if (place) return place;
    throw new SondeError({
      code: 'not-saved',
      message: 'Nothing was saved.',
      fix: 'Try again, and choose where secrets are kept.',
    });
  }

  answerSecretPlace(place: Place | null): void {
    for (const resolve of this.#waiting.splice(0)) resolve(place);
    if (place) this.change({ secretsWithoutKeychain: place });
  }
}
