import { asList, asObject, type JsonObject, LIST_KINDS } from '#shared/catalog.ts';
import { formatCount, plural, someNames } from '#shared/format.ts';
import { resolveSchema } from '#shared/schema/resolve.ts';
import { clause, eachTool, quoted, type Check, type Hit } from './check.ts';
import { hidesEntries } from '../list-faults.ts';

const COSTLY_TOOL_TOKENS = 1500;
const COSTLY_CATALOG_TOKENS = 15_000;

const TOOL_COUNTS: (Omit<Hit, 'message'> & { over: number; why: string })[] = [
  { over: 512, points: 20, why: 'more than Gemini takes in one request' },
  { over: 100, points: 10, why: 'more than some clients load, over all their servers' },
  { over: 40, points: 0, severity: 'info', why: 'a lot for a model to choose from' },
];

/** Merging `allOf` makes new parts each time, so a recursive schema can have no end. */
const MAX_OPENED = 100;

/** By its own description, or by those of all its parts: its items, its properties, or its branches other than null. */
function isDescribed(input: unknown, root: JsonObject): boolean {
  // A set's iterator also visits what is added while it runs.
  const met = new Set([input]);
  let opened = 0;
  for (const each of met) {
    const { description, items, prefixItems, properties, anyOf, oneOf } = resolveSchema(each, root);
    if (description) continue;
    const parts = [items ?? [], ...[prefixItems, anyOf, oneOf].map(asList), Object.values(asObject(properties))].flat();
    if (parts.length === 0 || ++opened > MAX_OPENED) return false;
    for (const part of parts) if (asObject(part).type !== 'null') met.add(part);
  }
  return true;
}

export const FITNESS_CHECKS: Check[] = [
  {
    id: 'tool-count',
    title: 'It has few enough tools',
    severity: 'warning',
    points: 10,
    most: 20,
    fix: 'Merge tools that differ little, or let users switch groups of them on and off.',
    run: ({ tools }) =>
      TOOL_COUNTS.filter(({ over }) => tools.length > over)
        .slice(0, 1)
        .map(({ why, points, severity }) => ({
          message: `It has ${plural(tools.length, 'tool')}: ${why}.`,
          frameId: tools[0]?.entry.frameId,
          points,
          severity,
        })),
  },
  {
    id: 'nothing-offered',
    shownBy: 'handshakeFrameId',
    title: 'It offers a tool, a resource or a prompt',
    severity: 'warning',
    points: 10,
    fix: 'Register what it should offer before it connects, and check that no setting or missing key turns it all off.',
    run: ({ catalog }) =>
      LIST_KINDS.some((kind) => catalog[kind].entries.length > 0 || hidesEntries(catalog[kind]))
        ? []
        : [{ message: 'It lists no tool, resource or prompt.' }],
  },
  {
    id: 'description-missing',
    title: 'Tools have descriptions',
    severity: 'warning',
    points: 2,
    most: 10,
    fix: 'Say in a sentence or two what the tool does, and when to use it. A model has little else to choose by.',
    spec: clause('server/tools#tool'),
    run: eachTool(({ description }) =>
      description.trim() ? [] : [{ message: 'It has no description.', pointer: '/description' }],
    ),
  },
  {
    id: 'input-undescribed',
    title: 'Inputs have descriptions',
    severity: 'info',
    points: 0,
    fix: 'Describe each input whose name does not say it all: its unit, its format, an example.',
    run: eachTool(({ input: { root } }) => {
      const bare = Object.entries(asObject(root.properties))
        .filter(([, schema]) => !isDescribed(schema, root))
        .map(([name]) => name);
      const named = someNames(bare.map(quoted), 5);
      return bare.length > 0 ? [{ message: `No description for ${named}.`, pointer: '/inputSchema/properties' }] : [];
    }),
  },
  {
    id: 'token-cost',
    title: 'Definitions leave room in the context',
    severity: 'info',
    // Free, or adding a missing description could lower the score.
    points: 0,
    fix: 'Shorten descriptions, and drop unused $defs and rare options: a model reads all of it in every request.',
    run: ({ tools }) => {
      const total = tools.reduce((sum, { tokens }) => sum + tokens, 0);
      const whole = {
        message: `All tools together cost about ${formatCount(total)} tokens.`,
        frameId: tools[0]?.entry.frameId,
      };
      const costly = tools
        .filter(({ tokens }) => tokens > COSTLY_TOOL_TOKENS)
        .map(({ name, tokens, entry }) => ({
          tool: name,
          message: `It costs about ${formatCount(tokens)} tokens.`,
          frameId: entry.frameId,
        }));
      return total > COSTLY_CATALOG_TOKENS ? [whole, ...costly] : costly;
    },
  },
];
