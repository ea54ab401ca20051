import { SECRET_REFERENCE } from '#shared/secrets.ts';

/** What a variable stands for, whatever its spelling. */
export interface Variable {
  kind: 'env' | 'input' | 'file' | 'builtin';
  name: string;
  fallback?: string;
}

interface Spelling {
  /** Group 1 is the name, and group 2 the fallback. */
  pattern: RegExp;
  kind: Variable['kind'];
  write(variable: Variable): string | undefined;
}

const plain = (kind: Variable['kind'], pattern: RegExp, before: string, after: string): Spelling => ({
  kind,
  pattern,
  write: ({ name, fallback }) => (fallback === undefined ? before + name + after : undefined),
});
const shellStyle = (pattern: RegExp): Spelling => ({
  kind: 'env',
  pattern,
  write: ({ name, fallback }) => `\${${name}${fallback === undefined ? '' : `:-${fallback}`}}`,
});

const SPELLINGS = {
  '${workspaceFolder}': plain(
    'builtin',
    /\$\{(workspaceFolder|workspaceRoot|workspaceFolderBasename|userHome|pathSeparator|\/)\}/,
    '${',
    '}',
  ),
  '${env:X}': plain('env', /\$\{env:([^{}]+)\}/, '${env:', '}'),
  '${input:x}': plain('input', /\$\{input:([^{}]+)\}/, '${input:', '}'),
  '${secret:NAME}': plain('input', new RegExp(SECRET_REFERENCE.source), '${secret:', '}'),
  '${file:x}': plain('file', /\$\{file:([^{}]+)\}/, '${file:', '}'),
  '${X}': plain('env', /\$\{([A-Za-z_]\w*)\}/, '${', '}'),
  '${X:-default}': shellStyle(/\$\{([A-Za-z_]\w*)(?::-([^{}]*))?\}/),
  // Where the client is unknown, `${i}` more likely belongs to a script among the arguments.
  '${UPPER:-default}': shellStyle(/\$\{([A-Z_][A-Z\d_]*)(?::-([^{}]*))?\}/),
  $X: plain('env', /\$([A-Za-z_]\w*)/, '$', ''),
  '%X%': plain('env', /%([A-Za-z_]\w*)%/, '%', '%'),
  '{env:X}': plain('env', /(?<!\$)\{env:([^{}]+)\}/, '{env:', '}'),
  '{file:x}': plain('file', /(?<!\$)\{file:([^{}]+)\}/, '{file:', '}'),
  '${{ secrets.X }}': plain('env', /\$\{\{\s*secrets\.([\w-]+)\s*\}\}/, '${{ secrets.', ' }}'),
  '${{ inputs.x }}': plain('input', /\$\{\{\s*inputs\.([\w-]+)\s*\}\}/, '${{ inputs.', ' }}'),
} satisfies Record<string, Spelling>;

/** The spellings that a client understands. The first that fits is the one that Sonde writes. */
export type Dialect = (keyof typeof SPELLINGS)[];

/** One pass, so that a value which looks like a variable is not expanded again. Undefined keeps the text. */
export function replaceVariables(
  text: string,
  dialect: Dialect,
  replace: (variable: Variable, written: string) => string | undefined,
): string {
  if (dialect.length === 0 || !/[${%]/.test(text)) return text;
  const spellings = dialect.map((id) => SPELLINGS[id]);
  const any = new RegExp(spellings.map(({ pattern }) => pattern.source).join('|'), 'g');
  return text.replace(any, (written) => {
    for (const { pattern, kind } of spellings) {
      const [whole, name = '', fallback] = pattern.exec(written) ?? [];
      if (whole === written) return replace({ kind, name, fallback }, written) ?? written;
    }
    return written;
  });
}

export function variablesIn(text: string, dialect: Dialect): (Variable & { written: string })[] {
  const found: (Variable & { written: string })[] = [];
  replaceVariables(text, dialect, (variable, written) => void found.push({ ...variable, written }));
  return found;
}

/** Undefined when the dialect has no way to say it. */
export function writeVariable(variable: Variable, dialect: Dialect): string | undefined {
  const meansTheSame = (written: string | undefined): boolean => {
    const [read] = variablesIn(written ?? '', dialect);
    return read?.kind === variable.kind && read.name === variable.name && read.written === written;
  };
  return dialect.map((id) => SPELLINGS[id].write(variable)).find(meansTheSame);
}

/** `tide-key` as the name of an environment variable. */
export function variableName(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W+/g, '_')
    .replace(/^(?=\d|$)/, '_')
    .toUpperCase();
}
