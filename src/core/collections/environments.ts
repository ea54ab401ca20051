import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  type Environment,
  type EnvironmentList,
  environmentSchema,
  type EnvironmentVariable,
} from '#shared/collections/environment.ts';
import { expandText, type Scope, textOf, VARIABLE_NAME } from '#shared/collections/variables.ts';
import { InputError } from '#shared/problem.ts';
import { namedSecret, secretsOf } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';
import { mapValues } from '../config/resolve.ts';
import { dataPath } from '../paths.ts';
import type { Redactor } from '../secrets/redactor.ts';
import { SecretStore } from '../secrets/store.ts';
import { StoredFile } from '../stored-file.ts';
import { checkedJson } from './serialize.ts';

const schema = z.object({
  active: z.string().nullable().default(null),
  environments: z.array(environmentSchema).default([]),
});
const KEY_PREFIX = 'variable/';

function checkNames(what: string, names: string[], isValid: (name: string) => boolean, fix: string): void {
  const bad = names.find((name) => !isValid(name));
  if (bad !== undefined) throw new InputError({ code: 'bad-name', message: `"${bad}" cannot name ${what}.`, fix });
  const twice = names.toSorted().find((name, index, sorted) => name === sorted[index + 1]);
  if (twice !== undefined)
    throw new InputError({
      code: 'bad-name',
      message: `"${twice}" names more than ${what}.`,
      fix: 'Rename or remove one.',
    });
}

function holdsSecret(name: string, text: string): boolean {
  return namedSecret(name, text).length + secretsOf({ args: [], env: {}, headers: {}, url: text }).length > 0;
}

/** Fills in the variables of a server's command, arguments, folder, environment, URL and headers. */
export function expandServer(spec: ServerSpec, scope: Scope): ServerSpec {
  // `${{ secrets.X }}` belongs to the entry's own client.
  return mapValues(spec, (text) =>
    text
      .split(/(\$\{\{ *(?:secrets|inputs)\.[^{}]*\}\})/)
      .map((part, index) => (index % 2 ? part : expandText(part, scope)))
      .join(''),
  );
}

function exported(name: string): string | undefined {
  const value = Object.hasOwn(process.env, name) && process.env[name];
  return value ? JSON.stringify(value) : undefined;
}

/** The user's own sets of variables, and which one is in use. Values of secrets lie in the secret store. */
export class Environments {
  readonly #file = new StoredFile(dataPath('environments.json'), 1, schema);
  readonly #secrets: SecretStore;

  constructor(secrets = new SecretStore()) {
    this.#secrets = secrets;
  }

  list(): EnvironmentList {
    return this.#file.read();
  }

  choose(name: string | null): void {
    this.#file.update((stored) => void (stored.active = name));
  }

  async save({ active, environments }: EnvironmentList): Promise<void> {
    checkNames(
      'one environment',
      environments.map(({ name }) => name),
      (name) => name.trim() !== '',
      'Give it a name.',
    );
    for (const { variables } of environments)
      checkNames(
        'one variable',
        variables.map(({ name }) => name),
        (name) => VARIABLE_NAME.test(name),
        'Start with a letter, and use letters, digits, _ . and -.',
      );
    const sealed: Environment[] = [];
    for (const { name, variables } of environments) {
      const kept: EnvironmentVariable[] = [];
      for (const variable of variables) kept.push(await this.#seal(variable));
      sealed.push({ name, variables: kept });
    }
    this.#file.update((stored) => void Object.assign(stored, { active, environments: sealed }));
    const used = new Set(sealed.flatMap(({ variables }) => variables.map(({ secretId }) => KEY_PREFIX + secretId)));
    this.#secrets.delete((key) => key.startsWith(KEY_PREFIX) && !used.has(key));
  }

  /**
   * Each value as JSON text. `redactor` learns the secret ones. A secret that is out of reach is taken from the
   * process's variable of that name, or else left out.
   */
  async variables(environment: string | null, redactor: Pick<Redactor, 'add'>): Promise<Map<string, string>> {
    const values = new Map<string, string>();
    for (const { name, valueText, secretId } of this.list().environments.find((each) => each.name === environment)
      ?.variables ?? []) {
      const value = secretId ? ((await this.#secrets.get(KEY_PREFIX + secretId)) ?? exported(name)) : valueText;
      if (value === undefined) continue;
      values.set(name, value);
      if (secretId && textOf(value)) redactor.add(name, textOf(value));
    }
    return values;
  }

  /**
   * For calls and servers outside a collection. With no environment chosen, braces are just text, unless they
   * name a variable of some environment: then the user most likely forgot to choose it.
   */
  async activeScope(redactor: Pick<Redactor, 'add'>): Promise<Scope> {
    const { active, environments } = this.list();
    const values = await this.variables(active, redactor);
    const isDefined = (name: string): boolean =>
      environments.some(({ variables }) => variables.some((each) => each.name === name));
    return {
      variable: (name) => values.get(name),
      isLiteral: (name) => active === null && !isDefined(name),
      fix: `${active === null ? 'Choose an environment that has it' : `Add it to the environment "${active}"`}. To send the braces themselves, write {{{{name}}.`,
    };
  }

  async #seal({ name, valueText, secret, secretId }: EnvironmentVariable): Promise<EnvironmentVariable> {
    if (valueText === undefined) return { name, secret: true, secretId };
    checkedJson(valueText, `The value of ${name}`);
    if (!secret && !holdsSecret(name, textOf(valueText))) return { name, valueText };
    const id = randomUUID();
    await this.#secrets.set(KEY_PREFIX + id, valueText);
    return { name, secret: true, secretId: id };
  }
}
