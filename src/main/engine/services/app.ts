import { hash } from 'node:crypto';
import type { Handlers } from '#shared/contract/index.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import type { Engine } from '../engine.ts';
import { recallJson, rememberJson } from '../memory.ts';

/** A key can hold a resource's URI, and so a secret. */
const storedKey = (key: string): string => hash('sha256', key, 'base64url');

export function service(engine: Engine): Handlers<'app'> {
  const { inbox, host, preferences, redactor, traffic } = engine;
  return {
    takePending: () => inbox.take(),
    pickFiles: ({ title }) => host.pickFiles(title),
    copy: (text) => host.copy(text),
    settings: () => preferences.settings,
    changeSettings(changes) {
      const settings = preferences.change(changes);
      traffic.trim();
      return settings;
    },
    chooseSecretPlace: (place) => preferences.answerSecretPlace(place),
    redact: (text) => redactor.redact(text),
    recall: (key) => recallJson(engine, storedKey(key)) ?? null,
    remember({ key, json, secretsIn = '' }) {
      // A redactor of its own, so that the shared one does not learn half-typed secrets.
      const typed = new Redactor({ remember: true });
      typed.redact(secretsIn);
      rememberJson(engine, storedKey(key), redactor.redact(typed.redact(json)));
    },
  };
}
