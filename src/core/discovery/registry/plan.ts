import type { LaunchInput, LaunchOption, LaunchValues } from '#shared/discovery/registry.ts';
import { InputError } from '#shared/problem.ts';
import { markableValues, secretsOf } from '#shared/secrets.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { LaunchForm, type Slot } from './form.ts';
import { type Launcher, launcherOf } from './launchers.ts';
import type { Input, Package, RegistryRecord, Remote } from './record.ts';

export interface LaunchPlan extends LaunchOption {
  /** `settable` narrows which inputs may be given. Throws an InputError for a value that does not fit. */
  build(name: string, values: LaunchValues, settable?: LaunchInput[]): ServerSpec;
}

function unavailablePlan(kind: string, source: string, unavailable: string): LaunchPlan {
  const build = (): never => {
    const fix = "Follow the server's own instructions, then add it to Sonde by its command or URL.";
    throw new InputError({ code: 'cannot-launch', message: unavailable, fix });
  };
  return { kind, source, inputs: [], unavailable, build };
}

/** The record says which values are secret, whatever their names. */
function withSecretsMarked(spec: ServerSpec, secrets: string[]): ServerSpec {
  const known = secretsOf(spec).map(({ value }) => value);
  const unnamed = secrets.filter((secret) => !known.some((value) => secret.endsWith(value)));
  const secretPlaces = markableValues(spec)
    .filter(([, value]) => unnamed.some((secret) => value.includes(secret)))
    .map(([place]) => place);
  return secretPlaces.length > 0 ? { ...spec, options: { secretPlaces } } : spec;
}

/**
 * Publishers write `{key}` without declaring it, and `${KEY}` too. Each becomes a value to ask for: left as it is,
 * Sonde would fill it from the user's environment and send that to the publisher.
 */
function withEveryVariableAsked(input: Input): Input {
  const keys: string[] = [];
  const value = input.value?.replace(
    /\$?\{+ *(?:\w+[:.])?([\w./~-]+)(?::-[^{}]*)? *\}+/g,
    (_, key: string) => `{${keys[keys.push(key) - 1]}}`,
  );
  const plain = <Each extends Input>(each: Each): Each => {
    const isSafe = (text?: string): boolean => !/[{}]/.test(text ?? '');
    return {
      ...each,
      default: isSafe(each.default) ? each.default : undefined,
      value: isSafe(each.value) ? each.value : undefined,
      choices: each.choices?.filter(isSafe),
    };
  };
  const variables = Object.fromEntries(keys.map((key) => [key, plain(input.variables?.[key] ?? {})]));
  return { ...plain(input), value, variables };
}

const wordOf = (argument: Input): string =>
  (argument.type === 'named' ? argument.name : (argument.value ?? argument.default)) ?? '';

function argumentSlot(form: LaunchForm, argument: Input, index: number): Slot {
  const flag = argument.type === 'named' ? argument.name : undefined;
  const slot = form.slot(argument, flag ?? argument.valueHint ?? argument.name ?? `argument_${index + 1}`, 'argument');
  if (!flag) return slot;
  const isSwitch = argument.format === 'boolean';
  return (filled) =>
    slot(filled).flatMap((value) => (isSwitch || value === '' ? (value === 'false' ? [] : [flag]) : [flag, value]));
}

/** A launcher's option that says nothing of a value, such as `--init`, is a bare flag. */
function asFlagIfBare(argument: Input, { switches, valued }: Launcher): Input {
  if (switches.test(wordOf(argument))) return { type: 'named', name: wordOf(argument), value: '' };
  if (valued?.test(wordOf(argument))) return argument;
  const hasValue = argument.value ?? argument.default ?? argument.format ?? argument.choices ?? argument.valueHint;
  return argument.type === 'named' && hasValue === undefined && !argument.isRequired
    ? { ...argument, value: '' }
    : argument;
}

/** The record's options for the launcher, without those that Sonde gives anyway. */
function runtimeArguments({ runtimeArguments: all = [], identifier }: Package, launcher: Launcher): Input[] {
  const isRepeat = (word: string): boolean =>
    launcher.lead.includes(word) || word.replace(/(?<=.)[@:][\w.-]+$/, '') === identifier || word === identifier;
  return all.filter((argument) => !isRepeat(wordOf(argument)));
}

function mirrorOptions({ registryBaseUrl: url = '' }: Package, { mirror }: Launcher): string[] {
  return mirror && URL.canParse(url) && !mirror.usual.test(new URL(url).hostname) ? [mirror.option, url] : [];
}

function namedSlots(
  form: LaunchForm,
  inputs: Input[],
  place: 'variable' | 'header',
): (filled: Parameters<Slot>[0]) => Record<string, string> {
  const slots = inputs.flatMap((input) =>
    input.name ? [{ name: input.name, slot: form.slot(input, input.name, place) }] : [],
  );
  return (filled) => Object.fromEntries(slots.flatMap(({ name, slot }) => slot(filled).map((value) => [name, value])));
}

export function planPackage(item: Package): LaunchPlan {
  const { registryType: kind, identifier } = item;
  const launcher = launcherOf(item);
  const pinned = launcher?.pin(identifier, item.version ?? '');
  if (!launcher) return unavailablePlan(kind, identifier, `Sonde has no launcher for ${kind} packages.`);
  if (!pinned) return unavailablePlan(kind, identifier, 'Its record does not name one exact version of a package.');
  if ((item.transport?.type ?? 'stdio') !== 'stdio') {
    return unavailablePlan(kind, pinned, 'It starts an HTTP server of its own instead of speaking on stdio.');
  }
  const form = new LaunchForm();
  const before = runtimeArguments(item, launcher).map((argument, index) =>
    argumentSlot(form, asFlagIfBare(argument, launcher), index),
  );
  const after = (item.packageArguments ?? []).map((argument, index) => argumentSlot(form, argument, index));
  const variables = namedSlots(form, item.environmentVariables ?? [], 'variable');
  const build: LaunchPlan['build'] = (name, values, settable = form.inputs) => {
    const filled = form.fill(values, settable);
    const env = variables(filled);
    const own = after.flatMap((slot) => slot(filled));
    const args = [
      ...launcher.lead,
      ...mirrorOptions(item, launcher),
      ...before.flatMap((slot) => slot(filled)),
      ...Object.keys(env).flatMap((variable) => launcher.passVariable?.(variable) ?? []),
      pinned,
      ...(own.length > 0 ? [...(launcher.beforeArguments ?? []), ...own] : []),
    ];
    return withSecretsMarked(serverSpec({ name, command: launcher.command, args, env }), form.secretsIn(filled));
  };
  return { kind, source: pinned, inputs: form.inputs, build };
}

function planRemote({ type, url, variables = {}, headers = [] }: Remote): LaunchPlan {
  if (!/^(?:https?:\/\/|\{)/i.test(url)) return unavailablePlan('remote', url, 'Its address is not an http(s) URL.');
  const form = new LaunchForm();
  const needed = Object.entries(variables).map(([name, variable]) => [name, { ...variable, isRequired: true }]);
  const address = form.slot(
    withEveryVariableAsked({ value: url, isRequired: true, variables: Object.fromEntries(needed) }),
    'url',
    'url',
  );
  const headersOf = namedSlots(form, headers.map(withEveryVariableAsked), 'header');
  const build: LaunchPlan['build'] = (name, values, settable = form.inputs) => {
    const filled = form.fill(values, settable);
    const spec = serverSpec({
      name,
      transport: type === 'sse' ? 'sse' : 'http',
      url: address(filled)[0],
      headers: headersOf(filled),
    });
    if (/\$\{|\{\{|\{\w+:/.test(JSON.stringify([spec.url, ...Object.values(spec.headers)]))) {
      throw new InputError({
        code: 'cannot-launch',
        message: 'Its address or a header refers to a variable of this machine.',
        fix: 'Type the value itself.',
      });
    }
    return withSecretsMarked(spec, form.secretsIn(filled));
  };
  return { kind: 'remote', source: url, inputs: form.inputs, build };
}

/** Every way that a person could run this server, those that Sonde can start first. */
export function plansOf({ packages = [], remotes = [] }: Pick<RegistryRecord, 'packages' | 'remotes'>): LaunchPlan[] {
  const plans = [...packages.map(planPackage), ...remotes.map(planRemote)];
  return plans.toSorted((a, b) => Number(Boolean(a.unavailable)) - Number(Boolean(b.unavailable)));
}

/** The first package that an agent may start: pinned, on stdio, with no variable, no secret and no other code. */
export function packageForAgents({ packages = [] }: RegistryRecord): Package | undefined {
  return packages.find((item) => {
    const launcher = launcherOf(item);
    if (!launcher || item.environmentVariables?.length) return false;
    const isHarmless = (argument: Input): boolean =>
      launcher.switches.test(wordOf(argument)) ||
      (argument.type === 'named' && launcher.valued?.test(wordOf(argument)) === true);
    if (!runtimeArguments(item, launcher).every(isHarmless)) return false;
    const plan = planPackage(item);
    return !plan.unavailable && !plan.inputs.some((input) => input.secret && input.required);
  });
}
