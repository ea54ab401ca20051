/** How an allowed program reads its command line, up to the script or package that it runs. */
export interface Runtime {
  /** Its base name, in lower case and without `.exe`. */
  name: RegExp;
  /** Options that carry or load code. */
  inline?: RegExp;
  /** Harmless options without a value, and with one. Any other option needs the user's leave. */
  flags?: RegExp;
  valued?: RegExp;
  /** The subcommands that start a server, each with the runtime that reads the rest. */
  verbs?: Record<string, Runtime>;
  /** What the first other word is. A `command` may be any program on the PATH, and an `image` may be followed by one. */
  runs?: 'script' | 'command' | 'image';
}

const NODE_FLAGS =
  /^--(?:no-warnings|no-deprecation|trace-[\w-]+|enable-source-maps|use-(?:system|openssl)-ca|(?:no-)?experimental-(?:strip-types|transform-types|sqlite|modules|vm-modules|fetch|websocket)|(?:max-old-space-size|disable-warning|dns-result-order)=\w+)$/;

const npx: Runtime = {
  name: /^(?:npx|pnpx|bunx)$/,
  inline: /^(?:-[a-z]*c|--call|--shell(?:-mode)?|--script-shell|--node-options)(?:=|$)/,
  flags: /^(?:-y|-q|-s|--yes|--no|--quiet|--silent|--no-install|--offline|--prefer-(?:offline|online)|--bun)$/,
  valued: /^(?:-p|--package|--loglevel)$/,
  runs: 'command',
};

const uvx: Runtime = {
  name: /^uvx$/,
  flags:
    /^(?:-m|-q|--quiet|--isolated|--offline|--refresh|--frozen|--locked|--no-(?:sync|project|cache|dev)|--native-tls)$/,
  valued: /^(?:--from|--with|--with-editable|--spec|--directory|--project|--extra|--python|-p)$/,
  runs: 'command',
};

const bunRun: Runtime = {
  name: /^bun$/,
  inline: /^(?:-[a-z]*[epr]|--(?:eval|print|preload|require|import)(?:=|$)|exec$|repl$)/,
  flags: /^--(?:bun|smol|silent)$/,
  runs: 'script',
};

const denoRun: Runtime = {
  name: /^deno$/,
  inline: /^(?:eval$|repl$|--(?:preload|import|eval)(?:=|$))/,
  flags: /^(?:-[AENRSWq]+|--quiet|--no-check|--(?:allow|deny|unstable)-[a-z-]+(?:=.*)?)$/,
};

const container = /^(?:docker|podman)$/;

/** The programs that an agent may start without the user's leave. */
export const RUNTIMES: Runtime[] = [
  {
    name: /^(?:node|nodejs|tsx|ts-node)$/,
    inline:
      /^(?:-[a-z]*[epri]|--(?:eval|print|require|import|(?:experimental[-_])?loader|inspect[\w-]*|interactive|run)(?:=|$))/,
    flags: NODE_FLAGS,
    runs: 'script',
  },
  npx,
  { name: /^(?:npm|pnpm|yarn)$/, inline: npx.inline, flags: npx.flags, verbs: { exec: npx, dlx: npx } },
  {
    name: /^(?:py|python(?:[23](?:\.\d+)?)?w?|pypy3?)$/,
    inline: /^-[a-zA-Z]*[ci]/,
    flags: /^(?:-[uBOEsIPq]*m?|-3(?:\.\d+)?|-Xutf8|-Wignore)$/,
    runs: 'script',
  },
  uvx,
  { ...uvx, name: /^(?:uv|pipx)$/, runs: undefined, verbs: { run: uvx, tool: { name: /^uv$/, verbs: { run: uvx } } } },
  { ...bunRun, verbs: { run: bunRun, x: npx } },
  { ...denoRun, verbs: { run: { ...denoRun, runs: 'script' } } },
  {
    name: /^java$/,
    inline: /^(?:-(?:javaagent|agentlib|agentpath|XX:On)|@)/,
    flags: /^-(?:jar|Xm[sx]\w+)$/,
    runs: 'script',
  },
  { name: /^dnx$/, flags: /^(?:-y|--yes)$/, runs: 'script' },
  {
    name: container,
    verbs: {
      // Mounts, devices and host networking reach outside the container, so they are not among these.
      run: {
        name: container,
        inline: /^--(?:entrypoint|health-cmd)(?:=|$)/,
        flags: /^(?:-i|--interactive|--rm|--init|--read-only|-q|--quiet)$/,
        valued: /^(?:-e|--env|--name|--pull|--platform|-m|--memory|--cpus)$/,
        runs: 'image',
      },
    },
  },
];

/** Inline code for interpreters that are not listed, for when the user has allowed one. */
export const OTHER_INTERPRETERS = {
  name: /^(?:ruby|perl|php|lua|luajit|rscript|julia|osascript)[\d.]*$/,
  inline: /^(?:-[a-z]*[eEr]|--eval)/,
};

/** Shells, and programs whose job is to run another command line. */
export const SHELLS =
  /^(?:(?:ba|da|z|k|c|tc|fi|a|mk|rba|xon)?sh|nu|cmd|command|powershell(?:_ise)?|pwsh|wsl|busybox|env|sudo|doas|su|xargs|nohup|eval|ssh|wscript|cscript|mshta|rundll32|zx|shx|cross-env(?:-shell)?)$/;

/** Standard modules that run their arguments as code, install code, or hand over to another module. */
export const PYTHON_CODE_RUNNERS =
  /^(?:timeit|pdb|code|runpy|pip|cprofile|profile|trace|asyncio|doctest|idlelib|ipython|pickle|webbrowser|uv)(?:\.(?!py$)|$)/i;

/** Variables that make a program load or run other code. */
export const CODE_VARIABLES =
  /^(?:NODE_(?:OPTIONS|REPL_EXTERNAL_MODULE)|BUN_OPTIONS|ELECTRON_RUN_AS_NODE|LD_(?:PRELOAD|AUDIT)|DYLD_\w+|GCONV_PATH|OPENSSL_(?:CONF|MODULES|ENGINES)|PYTHON(?:STARTUP|INSPECT|BREAKPOINT)|BASH_(?:ENV|FUNC_.*)|SHELLOPTS|PS4|RUBYOPT|PERL5(?:OPT|DB)|(?:JAVA_TOOL|_JAVA|JDK_JAVA)_OPTIONS|DOTNET_STARTUP_HOOKS|COR(?:ECLR)?_\w*PROFIL\w+|GIT_(?:SSH\w*|CONFIG\w*|EXEC_PATH|ASKPASS|PROXY_COMMAND)|NPM_CONFIG_(?:NODE.OPTIONS|SCRIPT.SHELL|CALL|SHELL|GIT))$/i;

/** Variables that move where code or settings are looked for. Real configs set some, so a saved entry may. */
export const LOOKUP_VARIABLES =
  /^(?:PATH|PATHEXT|HOME|USERPROFILE|APPDATA|XDG_CONFIG_HOME|SHELL|COMSPEC|BROWSER|NODE_PATH|LD_\w+|PYTHON(?:PATH|HOME|USERBASE|WARNINGS|PLATLIBDIR)|CLASSPATH|RUBYLIB|PERL5LIB|(?:NPM_CONFIG|PNPM|YARN|COREPACK|UV|PIP|PIPX|DENO|BUN|DOCKER|TSX|TS_NODE|ESBUILD)_.+)$/i;
