// The shape of a collection file. `schemas/collection.schema.json` is made from it.
import { z } from 'zod';
import { ALL_FEATURES } from '#shared/client-settings.ts';
import { type Check, CHECKS } from '#shared/collections/model.ts';
import { VARIABLE_NAME } from '#shared/collections/variables.ts';
import { messageOf } from '#shared/problem.ts';
import { NETWORK_SETTINGS, OAUTH_SETTINGS } from '#shared/remote.ts';
import { REVISIONS } from '#shared/server.ts';
import { pathFault } from './select.ts';

export const COLLECTION_VERSION = 1;

function patternFault(pattern: string): string | undefined {
  try {
    return void new RegExp(pattern);
  } catch (error) {
    return `is not a regular expression (${messageOf(error)})`;
  }
}

const checkedText = (faultOf: (text: string) => string | undefined): z.ZodString =>
  z.string().superRefine((text, context) => {
    // What a variable stands for is known only in a run.
    const message = text.includes('{{') ? undefined : faultOf(text);
    if (message) context.addIssue({ code: 'custom', message });
  });

const name = z.string().min(1);
const path = checkedText(pathFault).describe(
  'A JSONPath (RFC 9535) into the result, or into the error of a refused request.',
);
const texts = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const variableName = z.string().refine((text) => VARIABLE_NAME.test(text));
const badName = {
  error: (issue: { code: string }) =>
    issue.code === 'invalid_key' ? 'is not a name: start with a letter, and use letters, digits, _ . and -' : undefined,
};
const variables = z.record(variableName, z.unknown(), badName).describe('Values of any JSON type, used as {{name}}.');

/** What each assertion takes. One that takes nothing is written as its bare name. */
const VALUES: Record<Check, z.ZodType | null> = {
  success: null,
  error: null,
  equals: z.unknown(),
  contains: z.unknown(),
  matches: checkedText(patternFault).describe('A JavaScript regular expression.'),
  fitsOutputSchema: null,
  latencyUnderMs: z.number().positive(),
};
const checks = Object.entries(VALUES).map(([check, value]) => ({ check, value, ...CHECKS[check as Check] }));
const spellings = checks.map(({ check, value, hasPath }) =>
  value ? `{${hasPath ? '"path": …, ' : ''}"${check}": …}` : `"${check}"`,
);

const assertion = z.union(
  [
    z.enum(checks.flatMap(({ check, value }) => (value ? [] : check))),
    ...checks.flatMap(({ check, value, hasPath }) =>
      value ? z.strictObject({ ...(hasPath && { path }), [check]: value }) : [],
    ),
  ],
  { error: `must be ${spellings.join(' or ')}` },
);

const exactlyOne = (keys: string[]): [(value: Record<string, unknown>) => boolean, string] => [
  (value) => keys.filter((key) => value[key] !== undefined).length === 1,
  `needs exactly one of ${keys.map((key) => `"${key}"`).join(', ')}`,
];
const oneOf = (keys: string[]): { oneOf: object[] } => ({ oneOf: keys.map((key) => ({ required: [key] })) });

const server = z
  .strictObject({
    type: z.enum(['stdio', 'http', 'sse']).optional(),
    command: name.optional(),
    args: z.array(z.string()).optional(),
    env: texts.optional(),
    envFile: name.optional(),
    cwd: name.optional().describe('Relative to this file, whose folder is the default.'),
    url: name.optional(),
    headers: texts.optional(),
    options: z
      .strictObject({
        inheritEnv: z.boolean(),
        revision: z.enum(REVISIONS),
        timeoutMs: z.int().positive(),
        roots: z.array(z.string()),
        client: z
          .strictObject({ name: z.string(), version: z.string(), without: z.array(z.enum(ALL_FEATURES)) })
          .partial(),
        remote: z.partialRecord(z.enum(Object.keys({ ...NETWORK_SETTINGS, ...OAUTH_SETTINGS })), z.string()),
      })
      .partial()
      .optional()
      .describe("The server's settings in Sonde."),
  })
  .refine(...exactlyOne(['command', 'url']))
  .meta(oneOf(['command', 'url']));

const request = z
  .strictObject({
    name: name.optional(),
    server: name
      .optional()
      .describe('One of "servers", or a server that Sonde knows. The default is the first of "servers".'),
    tool: name.optional(),
    resource: name.optional().describe('A URI.'),
    prompt: name.optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
    expect: z.array(assertion).optional().describe('Without "error" among them, the request must succeed.'),
    capture: z
      .record(variableName, path, badName)
      .optional()
      .describe('Variables to set from the result, for later requests.'),
  })
  .refine(...exactlyOne(['tool', 'resource', 'prompt']))
  .meta(oneOf(['tool', 'resource', 'prompt']));

export const collectionSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(COLLECTION_VERSION),
    name: name.optional(),
    description: z.string().optional(),
    servers: z.record(z.string(), server).optional(),
    variables: variables.optional(),
    environments: z.record(z.string(), variables).optional().describe('Sets of variables that override "variables".'),
    requests: z.array(request).describe('Run in this order.'),
  })
  .meta({ title: 'Sonde collection' });
