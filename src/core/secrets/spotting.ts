// How text itself names a secret, for values that no config has told us about.

export const SECRET_WORDS = 'key|token|secret|password|passwd|passphrase|authorization|cookie';

/** Most frames have none of these, and cost one quick search. */
export const WORTH_A_LOOK = new RegExp(
  String.raw`(?:${SECRET_WORDS})(?<!progressToken)(?:[\\"'=:\]]| =)|Bearer |://[^\s/"]{1,512}@`,
  'i',
);
/** `"api_key": "…"`, also one level down inside a JSON string. */
export const NAMED_MEMBER = new RegExp(
  String.raw`((?:${SECRET_WORDS})(?<!"key))(?:("\s{0,8}:\s{0,8}")((?:[^"\\]|\\.){1,8192})(?=")` +
    String.raw`|(\\"\s{0,8}:\s{0,8}\\")((?:[^"\\]|\\\\(?:\\.|[^"\\])|\\[^"\\]){1,8192})(?=\\"))`,
  'gi',
);
/** `API_KEY=…` in a log line, a query, a form body or a `.env` file. */
export const ASSIGNMENT = new RegExp(
  String.raw`(${SECRET_WORDS})=(\\"|'|"(?![,:}\]\s]))?((?:Bearer |Basic )?[^\s&"'\\]{1,8192})`,
  'gi',
);
/** Not a challenge, as in `Bearer resource_metadata=…`. */
export const BEARER = /(Bearer )(?![a-z_]+=)([\w.~+/=-]{16,8192})/g;
/** The colon in a user such as `${env:NAME}` starts no password. */
export const URL_PASSWORD = /(:\/\/(?:\{[^\s/"}]{0,256}\}|[^\s/:@"\\{]){0,256}:)(?!\d+[?#])([^\s/"\\]{1,256})(?=@)/g;
export const URL_TOKEN = /(:\/\/)([\w-]{20,256})(?=@)/g;

/** In JSON text, the letter of a `\n` is no part of the name after it. */
const NAME_BEFORE = /(?<=((?:(?:api|access|secret|private) )?(?:(?<!\\)[\w-]){0,64}))/iy;

/** The whole name that ends in the `word` found at `at`. The patterns find only that word, which is far quicker. */
export function wholeName(text: string, at: number, word: string): string {
  NAME_BEFORE.lastIndex = at;
  return (NAME_BEFORE.exec(text)?.[1] ?? '').replace(/^-+/, '') + word;
}

/** Letters with digits, or letters of both cases at random. */
export const isOpaque = (value: string): boolean =>
  (/\d/.test(value) && /[a-z]/i.test(value)) || /(?:[a-z][A-Z]{2}.*?){2}/.test(value);

const WEAK_NAME = /^token$|(?<!(?:api|access|secret|private|auth).?)key$/i;

/** As parsers and source code name their constants: `"token": "function"`, `token: 'string.quote'`. */
export const isPlainWord = (name: string, value: string): boolean =>
  WEAK_NAME.test(name) && /^[@#]?[A-Za-z][a-z]{0,9}(?:\.[a-z]{1,10})*$/.test(value);

/** In data, these name a record or a field. */
const IDENTIFYING_KEY =
  /^key$|(?:issue|project|space|parent|epic|item|object|file|s3|row|sort|partition|primary|foreign|cache|idempotency|field|flag|feature|group|translation|public)[_-]?keys?$/i;
/** What documentation and source code write in a secret's place. */
const STAND_IN = /^(?:your[_-][a-z_-]+\b|(?:self|this|os|process\.env)\.\w)/i;

export function isOrdinary(name: string, value: string): boolean {
  return IDENTIFYING_KEY.test(name) || STAND_IN.test(value);
}
