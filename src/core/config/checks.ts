import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import { clientName } from '#shared/config/client-names.ts';
import { groupBy } from '#shared/group-by.ts';
import { problemOf, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { spawnProblem } from '../wire/launch-problems.ts';
import { isAnchored, mapRelativePaths, programOf } from './absolute-paths.ts';
import { GENERIC } from './clients/apps.ts';
import type { Field } from './clients/format.ts';
import { canExpress, dialectAt, formatOf } from './clients/index.ts';
import { MANGLED_PATH } from './entry.ts';
import { isServersOwn, mapValues, resolveServer } from './resolve.ts';
import { isNetworkPath } from './text-file.ts';
import { replaceVariables, variablesIn, writeVariable } from './variables.ts';

interface Context {
  env: Record<string, string | undefined>;
  /** Servers with the same name, this one included. */
  namesakes: ServerSpec[];
  /** Whether a program can be found, by the program and the PATH. */
  found: Map<string, boolean>;
}

type Check = (spec: ServerSpec, context: Context) => Problem[];

function inEachValue(
  spec: ServerSpec,
  find: (text: string, where: string, field: Field, key: string) => Problem | undefined,
): Problem[] {
  const problems: Problem[] = [];
  mapValues(spec, (text, field, key) => {
    const problem = find(text, key || `"${field}"`, field, key);
    if (problem) problems.push(problem);
    return text;
  });
  return problems;
}

const commandIsFound: Check = (spec, { env, found }) => {
  if (!spec.command || [spec.command, spec.cwd, spec.envFile, spec.env.PATH].some(isNetworkPath)) return [];
  const ownPath: ServerSpec['env'] = spec.env.PATH ? { PATH: spec.env.PATH } : {};
  const { spec: resolved, missing } = resolveServer({ ...spec, args: [], env: ownPath }, { env });
  const { command, cwd } = resolved;
  if (!command || missing.some(({ name }) => command.includes(name))) return [];
  const isPath = /[\\/]/.test(command);
  const program = isPath ? resolve(cwd ?? '', command) : command;
  const path = resolved.env.PATH ?? env.PATH ?? '';
  const key = `${program}\0${path}`;
  if (!found.has(key)) found.set(key, which.sync(program, { path, nothrow: true }) !== null);
  if (found.get(key)) return [];
  const code = isPath && existsSync(program) ? 'EACCES' : 'ENOENT';
  return [spawnProblem({ name: '', message: '', code }, command, { PATH: path })];
};

const npxHasYes: Check = (spec) => {
  const words = [programOf(spec), ...spec.args];
  const rest = words.slice(words[0] === 'cmd' ? 2 : 0);
  // Only flags before the package are npx's own.
  const packageAt = rest.findIndex(
    (word, at) => at > 0 && !word.startsWith('-') && !/^(?:-p|--package|--registry)$/.test(rest[at - 1] ?? ''),
  );
  const hasAnswer = rest
    .slice(1, packageAt)
    .some((word) => /^(?:-y|--yes|--no|--no-install|--offline)(?:=|$)/.test(word));
  if (rest[0] !== 'npx' || packageAt < 0 || hasAnswer) return [];
  const message = 'npx may stop to ask before it downloads the package, and no client answers.';
  return [{ code: 'npx-without-yes', message, fix: 'Put "-y" first in its arguments.' }];
};

/** A project's own file is run from that project. A client's user file is run from wherever the client is. */
const pathsAreAbsolute: Check = (spec) => {
  const format = formatOf(spec);
  const { origin, cwd } = spec;
  const isPinned = cwd && isAnchored(cwd) && canExpress(format, 'cwd');
  if (!origin || origin.projectDir || isPinned || (origin.file && format === GENERIC)) return [];
  const relative = cwd && !isAnchored(cwd) ? [cwd] : [];
  mapRelativePaths(spec, resolve(origin.file ?? '', '..'), (path) => (relative.push(path), path));
  if (relative.length === 0) return [];
  const reason = origin.file
    ? `${clientName(format.id)} does not start the server in this file's folder`
    : 'pasted text has no folder of its own';
  return [
    {
      code: 'relative-path',
      message: `${relative[0]} is a relative path, and ${reason}.`,
      fix: 'Use an absolute path.',
    },
  ];
};

const PLACEHOLDER =
  /(?:^|[\s=:/])(?:<[a-z][\w .'/-]*>(?=$|[/@&:])|(?:[a-z]+[_-])?your[_ -][\w -]*(?:key|token|secret|password|id|url|here|name|path)\b|(?:[a-z]+[_-])?x{5,}$|(?:change|replace)[_-]?me\b|(?:insert|replace|paste)[_ -][\w -]+here\b|[\w-]+[_-](?:key|token)[_-]here\b|(?:[\\/]absolute)?[\\/]path[\\/]to[\\/]|[\\/](?:users|home)[\\/]username[\\/])/i;

const placeholdersAreFilled: Check = (spec) =>
  inEachValue(spec, (text, where) => {
    if (text.length > 1000 || !PLACEHOLDER.test(text)) return undefined;
    return {
      code: 'placeholder',
      message: `A placeholder seems to be left in ${where}.`,
      fix: 'Replace it with your own value.',
    };
  });

const backslashesAreEscaped: Check = (spec) =>
  inEachValue(spec, (text, where) => {
    if (!MANGLED_PATH.test(text)) return undefined;
    return {
      code: 'unescaped-backslash',
      message: `The Windows path in ${where} has a single backslash, which is read as an escape such as \\t or \\n.`,
      fix: 'Double every backslash, or use forward slashes.',
    };
  });

const urlIsHttp: Check = ({ url }) => {
  if (url === null || /^(?:https?:\/\/|[$%{<])/i.test(url)) return [];
  return [
    { code: 'bad-url', message: 'The URL is not an http or https URL.', fix: 'Start it with http:// or https://.' },
  ];
};

const variablesAreExpanded: Check = (spec) => {
  const format = formatOf(spec);
  const client = clientName(format.id);
  return inEachValue(spec, (text, where, field, key) => {
    if (!format.expandsTilde && (field === 'command' || field === 'args') && /^~[\\/]/.test(text)) {
      return {
        code: 'unexpanded-tilde',
        message: `${client} passes the ~ in ${where} on as it stands.`,
        fix: 'Write out the home folder.',
      };
    }
    const dialect = dialectAt(format, field, key, text);
    const unknown = variablesIn(
      replaceVariables(text, dialect, () => ''),
      GENERIC.variables,
    );
    const variable = unknown.find((each) => !isServersOwn(spec, field, each, each.written));
    // A script among the arguments may expand its own variables.
    if (!variable || (field === 'args' && spec.args.some((arg) => /^-l?c$/.test(arg)))) return undefined;
    const right = writeVariable(variable, dialect);
    const message = `${client} does not expand ${variable.written} in ${where}.`;
    return { code: 'unexpanded-variable', message, fix: right ? `Write it as ${right}.` : 'Write the value itself.' };
  });
};

const nameIsUnique: Check = (spec, { namesakes }) => {
  const { origin } = spec;
  const rival = namesakes.find((other) => {
    const isSameClient =
      other.origin?.client === origin?.client && (origin?.client !== 'generic' || other.origin?.file === origin.file);
    const projects = [origin?.projectDir, other.origin?.projectDir];
    return other !== spec && origin && isSameClient && (projects[0] === projects[1] || !projects.every(Boolean));
  });
  if (!rival) return [];
  const place = rival.origin?.projectDir ?? rival.origin?.file ?? 'the same text';
  return [
    {
      code: 'duplicate-name',
      message: `A server in ${place} has the same name, and a client uses only one of them.`,
      fix: 'Rename or remove one.',
    },
  ];
};

const CHECKS: Check[] = [
  (spec) => spec.origin?.notes ?? [],
  backslashesAreEscaped,
  commandIsFound,
  urlIsHttp,
  npxHasYes,
  pathsAreAbsolute,
  placeholdersAreFilled,
  variablesAreExpanded,
  nameIsUnique,
];

/** What is likely to go wrong with each server, in the order given. Starts nothing. */
export function checkServers(specs: ServerSpec[], env: Context['env'] = process.env): Problem[][] {
  const byName = groupBy(specs, ({ name }) => name);
  const found = new Map<string, boolean>();
  return specs.map((spec) => {
    const problems = CHECKS.flatMap((check) => {
      try {
        return check(spec, { env, found, namesakes: byName.get(spec.name) ?? [] });
      } catch (error) {
        return [problemOf(error)];
      }
    });
    return [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  });
}
