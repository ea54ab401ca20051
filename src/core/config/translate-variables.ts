import { resolve, win32 } from 'node:path';
import { clientName } from '#shared/config/client-names.ts';
import { isSecretName } from '#shared/secrets.ts';
import type { ServerOrigin, ServerSpec } from '#shared/server.ts';
import type { ClientFormat, Field } from './clients/format.ts';
import { dialectAt, formatOf } from './clients/index.ts';
import { baseFolder, builtinValue, expandHome, isServersOwn, mapValues } from './resolve.ts';
import {
  replaceVariables,
  variableName,
  variablesIn,
  writeVariable,
  type Dialect,
  type Variable,
} from './variables.ts';

/** The only variables whose values Sonde writes out. Any other might hold a secret, whatever its name. */
const PLACE_VARIABLES = /^(?:HOME|USERPROFILE|USER|USERNAME|APPDATA|LOCALAPPDATA|TMPDIR|TEMP|XDG_[A-Z]+_HOME)$/;

export type Inputs = NonNullable<ServerOrigin['inputs']>;

/** Respells a server's variables for another client. Sonde's own `${secret:NAME}` becomes a variable too. */
export function translateVariables(
  spec: ServerSpec,
  target: ClientFormat,
  notes: Set<string>,
  hostEnv: NodeJS.ProcessEnv,
): { spec: ServerSpec; inputs: Inputs } {
  const client = clientName(target.id);
  const inputs = new Map<string, Inputs[number]>();

  /** The nearest thing that the target has, or the text that stands for it. */
  const nearest = (variable: Variable, written: string, key: string, dialect: Dialect): Variable | string => {
    const { kind, name } = variable;
    if (kind === 'env') return variable;
    if (kind === 'builtin')
      return (
        builtinValue(name, spec) ??
        (writeVariable(variable, dialect) ? variable : { kind: 'env', name: variableName(name) })
      );
    if (kind === 'file') {
      const file = { kind, name: resolve(baseFolder(spec), expandHome(name)) };
      if (writeVariable(file, dialect)) return file;
    }
    const declared = spec.origin?.inputs?.find(({ id }) => id === name);
    if (kind === 'input' && target.hasInputs) {
      inputs.set(
        name,
        declared ?? {
          id: name,
          description: name,
          secret: written.startsWith('${secret:') || isSecretName(name) || isSecretName(key),
        },
      );
      return variable;
    }
    const replacement = variableName(kind === 'file' ? win32.basename(name) : name);
    if (dialect.length > 0 && !(target.passesByName && key in spec.env))
      notes.add(
        `Set the variable ${replacement} for ${client}, in place of ${written.startsWith('${secret:') ? 'the secret' : written}.`,
      );
    return { kind: 'env', name: replacement, fallback: declared?.secret ? undefined : declared?.default };
  };

  const spell = (variable: Variable, key: string, dialect: Dialect): string => {
    const { name, fallback } = variable;
    const exact = writeVariable(variable, dialect);
    if (exact) return exact;
    const bare = writeVariable({ ...variable, fallback: undefined }, dialect);
    if (fallback !== undefined && !isSecretName(name) && !isSecretName(key) && (!bare || !hostEnv[name])) {
      notes.add(`${client} has no defaults for variables, so ${name} is written as its default.`);
      return fallback;
    }
    if (bare) {
      notes.add(`${client} has no defaults for variables, so ${name} must be set.`);
      return bare;
    }
    const value = PLACE_VARIABLES.test(name) ? hostEnv[name] : undefined;
    if (!value) notes.add(`${client} does not expand variables there: replace \${${name}} with its value.`);
    return value ?? `\${${name}}`;
  };

  const translate = (text: string, field: Field, key: string): string => {
    const source: Dialect = [...dialectAt(formatOf(spec), field, key, text), '${secret:NAME}'];
    const [first] = variablesIn(text, source);
    if (
      target.passesByName &&
      field === 'env' &&
      first?.written === text &&
      first.kind !== 'builtin' &&
      first.fallback === undefined &&
      !(PLACE_VARIABLES.test(first.name) && first.name !== key)
    ) {
      if (first.name !== key || first.kind !== 'env')
        notes.add(`Set the variable ${key} for ${client}, which passes it on under the same name.`);
      return `\${env:${key}}`;
    }
    // Whether the target expands a variable here can depend on the text around it.
    const dialect = dialectAt(
      target,
      field,
      key,
      replaceVariables(text, source, () => '${env:X}'),
    );
    const meant = new Set<string>();
    const translated = replaceVariables(text, source, (variable, written) => {
      const near = isServersOwn(spec, field, variable, written) ? written : nearest(variable, written, key, dialect);
      const spelled = typeof near === 'string' ? near : spell(near, key, dialect);
      meant.add(spelled);
      return spelled;
    });
    for (const variable of variablesIn(translated, dialect)) {
      if (meant.has(variable.written) || isServersOwn(spec, field, variable, variable.written)) continue;
      notes.add(`${client} will take part of ${key || `the ${field}`} for a variable, and has no way to escape it.`);
    }
    const [own] = /(?<!\$)\{\{\s*[\w.-]+\s*\}\}/.exec(text) ?? [];
    if (own) notes.add(`If ${own} is a variable of a Sonde environment, replace it with its value.`);
    return translated;
  };

  return { spec: mapValues(spec, translate), inputs: [...inputs.values()] };
}
