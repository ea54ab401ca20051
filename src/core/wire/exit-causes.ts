/** How a server was started. */
export interface Launch {
  command: string;
  cwd: string;
  env: Record<string, string>;
  /** Sonde's own variables, of which a server gets only a few. */
  hostEnv: Record<string, string | undefined>;
}

/** Gets the pattern's first group, and gives the cause with its next step. */
type Explain = (found: string, launch: Launch) => string;

const isPath = (text: string): boolean => /^(?:[./\\]|[a-z]:)/i.test(text);
const isAbsolute = (path: string): boolean => /^(?:[/\\]|[a-z]:)/i.test(path);

const missingFile: Explain = (path, { cwd }) =>
  isAbsolute(path)
    ? `It could not find ${path}. Check that path.`
    : `It could not find ${path} from its working folder, ${cwd}. Each client starts a server in a folder of its own, so use an absolute path.`;

const missingScript: Explain = (path, { cwd }) =>
  `There is no file ${path}. Build the server if it needs that, or correct the path: a relative one starts from ${cwd}.`;

const missingPackage: Explain = (name) =>
  `The package "${name}" is not installed. Run npm install in the server's project.`;

const missingImport: Explain = (path) =>
  /\.[cm]?[jt]sx?$|\.json$/.test(path)
    ? `It imports ${path}, which does not exist. Correct the import, or build the server again.`
    : `It imports ${path}, which does not exist. In an ES module, an import needs its ".js" ending.`;

/** What runtimes and launchers print as they give up. The first match counts. */
const CAUSES: [RegExp, Explain][] = [
  [/Cannot find package '([^'\n]+)'/, missingPackage],
  [/Cannot find module '([^'\n]+)' imported from/, missingImport],
  [
    /Cannot find module '([^'\n]+)'\r?\nRequire stack/,
    (name, launch) =>
      isPath(name)
        ? `It requires ${name}, which does not exist. Correct the path, or build the server again.`
        : missingPackage(name, launch),
  ],
  [/(?:Cannot find module|can't open file) '([^'\n]+)'/, missingScript],
  [
    /Unknown file extension "\.[cm]?tsx?"/,
    () => 'This Node cannot run TypeScript. Start the built .js file, or run the source with npx -y tsx.',
  ],
  [
    /SyntaxError: Cannot use import statement outside a module/,
    () => 'Node read it as CommonJS. Add "type": "module" to its package.json, or start the built file.',
  ],
  [
    /: import: (?:command )?not found/,
    () => 'A shell ran it as a script. Begin the file with a #! line, or name its interpreter as the command.',
  ],
  [
    /No module named '?([\w.]+)/,
    (name) =>
      `This Python has no module "${name}". Give the full path of the Python in the server's virtual environment, or use uv run.`,
  ],
  [/npm (?:error|ERR!) code E404/, () => 'npm has no such package. Check its name, and any sign-in that it needs.'],
  [
    /Cannot connect to the Docker daemon|failed to connect to the docker API/,
    () => 'Docker is not running. Start it, then connect again.',
  ],
  [
    /EADDRINUSE|address already in use/i,
    () => 'A port that it listens on is taken, perhaps by another copy of it. End that copy, or change the port.',
  ],
  [/ENOENT: no such file or directory, \w+ '([^'\n]+)'/, missingFile],
  [/FileNotFoundError: .{0,60}: '([^'\n]+)'/, missingFile],
];

const SAYS_MISSING = /\b(?:required|missing|not (?:set|provided)|must be (?:set|provided)|please set|KeyError)\b/i;
const SAYS_OPTIONAL = /\b(?:warn|optional|default)/i;
const VARIABLE_NAME = /\b(?!ERR_)[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;

function missingVariables(output: string, { env, hostEnv }: Launch): string | undefined {
  const named = output
    .split('\n')
    .filter((line) => SAYS_MISSING.test(line) && !SAYS_OPTIONAL.test(line))
    .flatMap((line) => line.match(VARIABLE_NAME) ?? []);
  const names = [...new Set(named)].filter((name) => !env[name]).slice(0, 5);
  if (names.length === 0) return undefined;
  const withheld = names.filter((name) => hostEnv[name]);
  return [
    `It asks for ${names.join(', ')}, which it was not given.`,
    ...(withheld.length > 0 ? [`Like most clients, Sonde does not pass on your shell's ${withheld.join(', ')}.`] : []),
    `Add a value to the server's "env", or pass --env ${names[0]}=VALUE to the command.`,
  ].join(' ');
}

/** Why a server ended and what to do, where its last output is of a well-known kind. */
export function exitCause(output: string, launch: Launch): string | undefined {
  for (const [pattern, explain] of CAUSES) {
    const match = pattern.exec(output);
    if (match) return explain(match[1] ?? '', launch);
  }
  return missingVariables(output, launch);
}
