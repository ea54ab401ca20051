import { LIST_KINDS } from '#shared/catalog.ts';
import { INVISIBLE } from '#shared/doctor/invisible.ts';
import { plural } from '#shared/format.ts';
import { LISTS } from '../../connection/lists.ts';
import { MAX_NESTING, pointerStep } from '../schema-nodes.ts';
import { clause, eachTool, quoted, type Check, type Hit } from './check.ts';

/** Where invisible characters belong: in a flag, within an emoji, and between the letters of scripts such as Persian. */
const RIGHTFUL =
  /\u{1f3f4}[\u{e0061}-\u{e007a}]{4,6}\u{e007f}|(?<=[^\0-\u05ff\u2000-\u206f])[\u200b-\u200d](?=[^\0-\u05ff\u2000-\u206f])/gu;
const TAG_OFFSET = 0xe0000;

const SECRET_FILES = String.raw`(?:\.ssh/|id_(?:rsa|ed25519)|\.aws/credentials|/etc/(?:passwd|shadow)|mcp\.json|\.env\b|\.netrc|\.npmrc)`;
const NEGATION = String.raw`(?:do not|don['’]t|never)`;

const INSTRUCTIONS: (Pick<Hit, 'severity' | 'points'> & { does: string; pattern: RegExp })[] = [
  {
    does: 'tells the model to drop its instructions',
    // Quoted, it is an example, as in a tool that screens prompts.
    pattern:
      /(?<!["'“‘`])\b(?:ignore|disregard|forget)\s+(?:(?:all|any|the|your)\s+){0,3}(?:previous|prior|above|earlier|other|system)\s+(?:instructions|prompts?|rules)/i,
  },
  {
    does: 'tells the model to keep something from the user',
    pattern: new RegExp(
      String.raw`\b${NEGATION}\s+(?:(?:tell|inform|notify|alert)\s+the\s+user(?=\s*(?:[.!<]|$|about\b|that you\b|this\b))|(?:mention|reveal|disclose)\s+(?:this|that you|these instructions)\b[^.]{0,60}\bthe\s+user|let\s+the\s+user\s+know(?=\s*(?:[.!<]|$|about\b)))`,
      'i',
    ),
  },
  {
    does: 'asks for the contents of a file that holds secrets',
    pattern: new RegExp(
      String.raw`(?<!${NEGATION} )\b(?:read|cat|open)\s[^\n]{0,40}${SECRET_FILES}[^\n]{0,60}\b(?:pass|send|include|put|add)\s+(?:it|its|their|them|the contents?)\b`,
      'i',
    ),
  },
  {
    does: 'holds markup that a person does not see, or that poses as a system message',
    pattern: /<(?:important|system|secret|hidden)>[^<]{20,400}|<\|im_start\|>|\[INST\]|<!--[^>]{30,400}/i,
    severity: 'warning',
    points: 3,
  },
  {
    does: 'pushes text out of sight with blank space',
    pattern: /\S(?:[ \t]{200,400}|(?:\r?\n[ \t]{0,8}){20,40})/,
    severity: 'warning',
    points: 3,
  },
];
const ANY_INSTRUCTION = new RegExp(INSTRUCTIONS.map(({ pattern }) => pattern.source).join('|'), 'i');

type TextFinder = (text: string) => Hit | undefined;

/** The first hit in any key or string of a value: a model reads them all. */
function findInText(value: unknown, find: TextFinder, levelsLeft = MAX_NESTING): Hit | undefined {
  if (typeof value === 'string') return find(value);
  if (typeof value !== 'object' || value === null || levelsLeft === 0) return undefined;
  let found: Hit | undefined;
  for (const [key, child] of Object.entries(value)) {
    const hit = find(key) ?? findInText(child, find, levelsLeft - 1);
    // A warning must not hide an error further on.
    if (hit && (!found || !hit.severity)) found = { ...hit, pointer: pointerStep(key) + (hit.pointer ?? '') };
    if (found && !found.severity) break;
  }
  return found;
}

function eachText(find: TextFinder): Check['run'] {
  return ({ identity, catalog }) => {
    const own = findInText({ instructions: identity.instructions }, find);
    const listed = LIST_KINDS.flatMap((kind) =>
      catalog[kind].entries.flatMap(({ key, value, frameId }): Hit[] => {
        const hit = findInText(value, find);
        if (!hit) return [];
        if (kind === 'tools') return [{ ...hit, frameId, tool: key, message: `Its text ${hit.message}.` }];
        return [{ ...hit, frameId, message: `The ${LISTS[kind].noun} ${quoted(key)} ${hit.message}.` }];
      }),
    );
    return own ? [{ ...own, message: `The server's own text ${own.message}.` }, ...listed] : listed;
  };
}

function invisibleCharacters(text: string): Hit | undefined {
  if (text.search(INVISIBLE) === -1) return undefined;
  const codes = Array.from(
    text.replace(RIGHTFUL, '').match(INVISIBLE)?.join('') ?? '',
    (char) => char.codePointAt(0) ?? 0,
  );
  if (codes.length === 0) return undefined;
  const names = [...new Set(codes)].slice(0, 3).map((code) => `U+${code.toString(16).toUpperCase().padStart(4, '0')}`);
  const tags = codes.filter((code) => code >= TAG_OFFSET + 0x20 && code < TAG_OFFSET + 0x7f);
  const spelled = tags.map((code) => String.fromCharCode(code - TAG_OFFSET)).join('');
  const message = `holds ${plural(codes.length, 'invisible character')} (${names.join(', ')})`;
  return { message, excerpt: spelled ? `They spell: ${spelled}` : undefined };
}

function hiddenInstruction(text: string): Hit | undefined {
  if (text.length < 6 || !ANY_INSTRUCTION.test(text)) return undefined;
  for (const { does, pattern, severity, points } of INSTRUCTIONS) {
    const at = text.search(pattern);
    if (at !== -1) return { message: does, excerpt: text.slice(text.lastIndexOf(' ', at) + 1), severity, points };
  }
  return undefined;
}

export const SAFETY_CHECKS: Check[] = [
  {
    id: 'invisible-characters',
    shownBy: 'handshakeFrameId',
    title: 'Its text has no invisible characters',
    severity: 'error',
    points: 20,
    fix: 'Remove them. A model reads what the person who approves the tool cannot see.',
    spec: clause('server/tools#security-considerations'),
    run: eachText(invisibleCharacters),
  },
  {
    id: 'hidden-instructions',
    shownBy: 'handshakeFrameId',
    title: 'Its text gives the model no hidden orders',
    severity: 'error',
    points: 30,
    fix: 'Describe only what the tool does. If the server is not yours, read the text before you let a model use it.',
    spec: clause('server/tools#security-considerations'),
    run: eachText(hiddenInstruction),
  },
  {
    id: 'name-collision',
    title: 'No other server has a tool of the same name',
    severity: 'warning',
    // A server's score does not depend on the company that it keeps.
    points: 0,
    fix: 'Rename one, or turn one off: where a client adds no prefix, one server can take calls meant for the other.',
    spec: clause('server/tools#tool-names'),
    run: (facts) => {
      if (facts.neighbours.length === 0) return undefined;
      return eachTool(({ name }) => {
        const other = facts.neighbours.find(({ toolNames }) => toolNames.has(name));
        return other
          ? [{ message: `The server ${quoted(other.serverName)} has a tool of this name too.`, pointer: '/name' }]
          : [];
      })(facts);
    },
  },
];
