import type { LaunchInput, LaunchValues } from '#shared/discovery/registry.ts';
import { InputError } from '#shared/problem.ts';
import { isSecretName } from '#shared/secrets.ts';
import { freeName } from '#shared/text.ts';
import type { Input } from './record.ts';

type Filled = Map<string, string[]>;
/** The values of one input of a record: none where it is left out, several where it repeats. */
export type Slot = (filled: Filled) => string[];

const BRACES = /\{([^{}]+)\}/g;

function whatIsWrong(input: LaunchInput, value: string): string | undefined {
  if (/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u.test(value)) return 'must not hold control characters';
  if (input.choices?.length) {
    return input.choices.includes(value) ? undefined : `must be one of ${input.choices.join(', ')}`;
  }
  if (input.format === 'number') return /^-?\d+(?:\.\d+)?$/.test(value) ? undefined : 'must be a number';
  if (input.format === 'boolean') return /^(?:true|false)$/.test(value) ? undefined : 'must be true or false';
  if (input.place === 'argument' && value.startsWith('-'))
    return 'must not start with "-", which would make it an option';
  return undefined;
}

/** Collects what a record leaves for its user to fill in, and checks the answers. */
export class LaunchForm {
  readonly inputs: LaunchInput[] = [];

  slot(input: Input, name: string, place: LaunchInput['place']): Slot {
    const { value: template, variables = {} } = input;
    if (template === undefined) return this.#ask(input, name, place);
    const slots = new Map<string, Slot>();
    for (const [, key = ''] of template.matchAll(BRACES)) {
      const variable = Object.hasOwn(variables, key) ? variables[key] : undefined;
      if (!variable || slots.has(key)) continue;
      const inherited = {
        isRequired: variable.isRequired ?? input.isRequired,
        isSecret: variable.isSecret ?? input.isSecret,
      };
      slots.set(key, this.slot({ description: input.description, ...variable, ...inherited }, key, place));
    }
    return (filled) => {
      if ([...slots.values()].some((slot) => slot(filled).length === 0)) return [];
      return [template.replace(BRACES, (braces, key: string) => slots.get(key)?.(filled)[0] ?? braces)];
    };
  }

  /** Checks the values against the inputs that the caller may set, and adds the defaults. */
  fill(values: LaunchValues, settable: LaunchInput[]): Filled {
    const refuse = (message: string): never => {
      const names = settable.map(({ name, required }) => (required ? `${name} (required)` : name)).join(', ');
      const fix = names ? `This server takes: ${names}.` : 'This server takes no values.';
      throw new InputError({ code: 'bad-launch-value', message, fix });
    };
    const given = new Map(Object.entries(values).map(([name, value]) => [name.replace(/^-+/, ''), [value].flat()]));
    for (const name of given.keys()) {
      if (!settable.some((input) => input.name === name)) refuse(`"${name}" is not a value that can be set.`);
    }
    const filled: Filled = new Map();
    for (const input of this.inputs) {
      const typed = (given.get(input.name) ?? []).filter((value) => value !== '');
      if (typed.length > 1 && !input.repeated) refuse(`"${input.name}" takes one value.`);
      const wrong = typed.map((value) => whatIsWrong(input, value)).find(Boolean);
      if (wrong) refuse(`"${input.name}" ${wrong}.`);
      if (typed.length === 0 && input.default) typed.push(input.default);
      if (typed.length === 0 && input.required) refuse(`"${input.name}" needs a value.`);
      filled.set(input.name, typed);
    }
    return filled;
  }

  secretsIn(filled: Filled): string[] {
    return this.inputs.filter(({ secret }) => secret).flatMap(({ name }) => filled.get(name) ?? []);
  }

  #ask(input: Input, wanted: string, place: LaunchInput['place']): Slot {
    const name = freeName(wanted.replace(/^-+/, ''), (each) => this.inputs.some((other) => other.name === each), '_');
    this.inputs.push({
      name,
      place,
      required: input.isRequired === true,
      secret: input.isSecret ?? isSecretName(name),
      repeated: input.isRepeated === true,
      description: input.description,
      format: input.format,
      choices: input.choices,
      default: input.default,
      placeholder: input.placeholder,
    });
    return (filled) => filled.get(name) ?? [];
  }
}
