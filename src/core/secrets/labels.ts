// A secret after its label, as logs print it: `X-Api-Key: …`, and the maps of Python, Node, Go, Ruby and PHP.
// Prose and source code look much the same, so here the value must look like a secret too.
import { isSecretName, namedSecret } from '#shared/secrets.ts';
import { isOpaque, isOrdinary, isPlainWord, SECRET_WORDS, wholeName } from './spotting.ts';

const LABELLED = new RegExp(
  String.raw`(?<word>${SECRET_WORDS})(?<closer>\\?"|'|\])?(?<separator>: {0,8}| ?=> ?| = |, )(?<bracket>\[)?` +
    String.raw`(?=(?<opener>b?'|\\?"(?![,:}\]\s]))(?<quoted>(?:[^'"\\\n]|\\[^'"\n]){8,8192})(?:'|\\?")` +
    String.raw`|(?<bare>(?:(?:Bearer|Basic|Token|DPoP|ApiKey|Bot) )?[^\s'"\\]{8,8192}(?:(?<=;) [^\s'"\\=]{1,256}=[^\s'"\\]{0,8192}){0,64}))`,
  'gi',
);
const HEADER_NAME = /^(?:\w+-[\w-]+|authorization|cookie)$/i;
/** Under these, even a plain word is a secret. */
const SURE_NAME = /(?:passw(?:or)?d|passphrase|api.?key)$/i;
const LINE_END = /^(?:$|[\r\n"]|\\[rn])/;
/** What is said about a secret, in its place. */
const REMARK =
  /^(?:\W+|x+|\W*(?:not.?)?(?:required|optional|undefined|redacted|filtered|incorrect|password|provided|configured|accepted|rejected|disabled|present|available|verified|unauthorized|forbidden|mismatch|malformed|found|valid)\W*)$/i;
/** A call, a type, a member, a variable's name, a path, a URL or a date. */
const CODE =
  /^[$~{]|^\.*\/[\w.-]+\/|^[\w.]*[(<[]|:\/\/|^\d{4}-\d\d-|^[A-Za-z]+\d{1,3}(?:[A-Z][a-z]+)+$|^\w+_(?:KEY|TOKEN|SECRET|PASSWORD)$|^\w{1,24}(?:\.[A-Za-z_]+)+$/;

type Parts = Partial<Record<'word' | 'closer' | 'separator' | 'bracket' | 'opener' | 'quoted' | 'bare', string>>;

function looksSecret(name: string, value: string, { separator, bracket, quoted }: Parts, after: string): boolean {
  if (REMARK.test(value)) return false;
  if (/cookie$/i.test(name)) return value.includes('=');
  if (/\s/.test(value)) return quoted !== undefined && /passphrase$/i.test(name);
  if (separator === ', ') return HEADER_NAME.test(name) && isOpaque(value);
  if (quoted && !bracket) return !isPlainWord(name, value);
  if (CODE.test(value)) return false;
  if (isOpaque(value)) return true;
  if (bracket) return HEADER_NAME.test(name);
  if (separator === ' = ' || !LINE_END.test(after)) return false;
  return value.includes('-') || ((SURE_NAME.test(name) || HEADER_NAME.test(name)) && /^(?:[a-z]+|\d+)$/.test(value));
}

/** Leaves out JSON's own members and lists, and names such as `secret:read`. */
function isLabel(name: string, { closer, separator, bare }: Parts): boolean {
  if (separator === ', ') return closer === "'" && bare === undefined;
  return bare === undefined || (!closer?.endsWith('"') && (separator !== ':' || /[A-Z-]/.test(name)));
}

/** Gives each labelled secret to `hide`, and puts what that returns in its place. */
export function replaceLabelled(text: string, hide: (name: string, spelling: string) => string): string {
  let [replaced, copiedTo] = ['', 0];
  LABELLED.lastIndex = 0;
  for (let match; (match = LABELLED.exec(text));) {
    const parts: Parts = match.groups ?? {};
    const { word = '', opener = '', quoted, bare = '' } = parts;
    const start = LABELLED.lastIndex + opener.length;
    const written = quoted ?? bare.replace(/[,;.)\]}]{1,8}$/, '');
    // A short value may be the next label. Searching a long one again would take quadratic time.
    if (written.length > 64) LABELLED.lastIndex = start + written.length;
    const name = wholeName(text, match.index, word);
    if (written.includes('${secret:') || !isLabel(name, parts) || !isSecretName(name)) continue;
    const value = namedSecret('secret', written.replace(/^(?:ApiKey|Bot) /, ''))[0]?.value;
    const end = start + written.length;
    if (!value || isOrdinary(name, value) || !looksSecret(name, value, parts, text.slice(end, end + 2))) continue;
    replaced += text.slice(copiedTo, start) + written.replace(value, () => hide(name, value));
    LABELLED.lastIndex = copiedTo = end;
  }
  return copiedTo === 0 ? text : replaced + text.slice(copiedTo);
}
