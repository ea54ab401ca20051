import { asObject, asString, type JsonObject } from '#shared/catalog.ts';

const READING = 'get list read search find fetch query show describe look view check count browse inspect retrieve';
const DESTROYING = 'delete remove drop destroy purge erase clear reset kill wipe revoke terminate truncate';
const OTHER = `add analyze analyse append apply approve ask build calculate call cancel capture change click close compare
  compile compress compute configure connect convert copy create demonstrate deploy diff disable discover download echo edit
  enable evaluate execute export extract fill filter format generate get give import insert install invoke launch load log make
  manage mark merge modify monitor move navigate open parse perform ping post print probe provide publish pull push put rename
  render replace reply report request resolve restart restore return run save scan schedule scrape select send set share
  simulate sort start stop store submit subscribe summarize summarise switch sync take test toggle transform translate
  trigger turn type update upload validate verify wait write`;

const wordsIn = (text: string): Set<string> => new Set(text.split(/\s+/));
const [READS, DESTROYS, VERBS] = [wordsIn(READING), wordsIn(DESTROYING), wordsIn(`${READING} ${DESTROYING} ${OTHER}`)];
const MAX_SENTENCE = 240;

/** `Returns` and `searches` give `return` and `search`. Undefined for what is not a known verb. */
function baseVerb(word: string): string | undefined {
  const lower = word.toLowerCase();
  return [lower, lower.replace(/s$/, ''), lower.replace(/es$/, ''), lower.replace(/ies$/, 'y')].find((form) =>
    VERBS.has(form),
  );
}

function sentencesOf(description: string): string[] {
  return description
    .slice(0, 4000)
    .split(/\n\s*\n|\n(?=\s*(?:[-*#]|\w+:))|(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+(?=[A-Z])/)
    .map((sentence) => sentence.replace(/\s+/g, ' ').replace(/^[\s#*-]+|[\s.!:]+$/g, ''))
    .filter(Boolean)
    .map((sentence) =>
      sentence.length > MAX_SENTENCE ? sentence.slice(0, MAX_SENTENCE).replace(/\s\S*$/, '…') : sentence,
    );
}

/** "Creates or updates a file" gives "create or update a file". */
function asNeed(sentence: string): string | undefined {
  const words = sentence.replace(/^(?:this |a )?(?:tool|function) (?:to |that |will )?/i, '').split(' ');
  const at = words[0]?.endsWith('ly') && !baseVerb(words[0]) ? 1 : 0;
  const verb = baseVerb(words[at] ?? '');
  // "List of users" and "Search results for" begin with nouns.
  if (!verb || words[at + 1] === 'of') return undefined;
  const isInflected = verb !== words[at]?.toLowerCase();
  const rest = words
    .slice(at + 1)
    .map((word, index, all) => (isInflected && /^(?:and|or)$/.test(all[index - 1] ?? '') && baseVerb(word)) || word);
  return [
    ...words.slice(0, at).map((word) => word.toLowerCase()),
    /^(?:return|provide|give)$/.test(verb) ? 'get' : verb,
    ...rest,
  ].join(' ');
}

function purposeOf(sentences: string[], nameWords: string[]): string {
  const advice = sentences.find((sentence) =>
    /^use (?:this|it)(?: tool)? (?:when|whenever|to|for|if)\b/i.test(sentence),
  );
  if (advice) return advice;
  const [first] = sentences;
  const described = first && asNeed(first);
  if (described) return `Use when you need to ${described}`;
  const at = nameWords.findIndex((word) => VERBS.has(word));
  const [before, after] = [nameWords.slice(0, at), nameWords.slice(at + 1)];
  const object = after.length > 0 && before.length > 0 ? [...after, 'in', ...before] : [...before, ...after];
  const named =
    at === -1 ? `Use for ${nameWords.join(' ')}` : `Use when you need to ${[nameWords[at], ...object].join(' ')}`;
  return first ? `${named}: ${first.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}` : named;
}

function effectOf(hints: JsonObject, verb = ''): string | undefined {
  if (hints.readOnlyHint === true) return 'it only reads';
  if (hints.destructiveHint === true) return 'it can delete or overwrite data, so confirm first';
  if (hints.destructiveHint === false && hints.readOnlyHint === false) return 'it makes changes, but destroys nothing';
  if (DESTROYS.has(verb) && hints.destructiveHint !== false)
    return 'its name suggests that it destroys data, so confirm first';
  return hints.readOnlyHint === false && !READS.has(verb) ? 'it makes changes' : undefined;
}

/** One sentence on when a tool is the right one, from its description, else its name, and its annotations. */
export function whenToUse(tool: JsonObject): string {
  const nameWords = (asString(tool.name) ?? 'this tool')
    .slice(0, 200)
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
  const hints = asObject(tool.annotations);
  const sentences = sentencesOf(asString(tool.description) || asString(tool.title) || '');
  const effect = effectOf(
    hints,
    nameWords.find((word) => VERBS.has(word)),
  );
  const reach = hints.openWorldHint === true ? 'it reaches outside services' : undefined;
  return `${[purposeOf(sentences, nameWords), effect, reach].filter(Boolean).join('; ')}.`;
}
