import { asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import { messageOf } from '#shared/problem.ts';

import { refOf, refTarget } from '#shared/schema/refs.ts';
import { headerMarkFaults } from '#core/connection/header-marks.ts';
import { allowsType, BranchReader, TooComplex, type Case } from '../diff/branches.ts';
import { limitGaps } from '../diff/limits.ts';
import { typeAllows, typeOfValue, VALUE_TYPES } from '../diff/values.ts';
import { MAX_NESTING, stringsOf, type SchemaNode } from '../schema-nodes.ts';
import type { SchemaFacts, ToolFacts } from '../tool-facts.ts';
import { clause, eachTool, quoted, type Check, type Hit } from './check.ts';

/** Keywords whose schemas describe the same value as their parent. */
const IN_PLACE = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'then', 'else'];

const eachSchema = (find: (schema: SchemaFacts) => Hit[]): Check['run'] =>
  eachTool(({ input, output }) => (output ? [...find(input), ...find(output)] : find(input)));

/** Looks at each schema object that has the keyword. */
const eachWith = (keyword: string, find: (node: SchemaNode, root: JsonObject) => Hit[]): Check['run'] =>
  eachSchema(({ nodes, root }) =>
    nodes
      .filter(({ schema }) => schema[keyword] !== undefined)
      .flatMap((node) => find(node, root).map((hit) => ({ pointer: `${node.pointer}/${keyword}`, ...hit }))),
  );

const namesByTop = new WeakMap<SchemaNode, Set<string> | undefined>();

/** Undefined where any name may be meant, as in a map. */
function namesAround(node: SchemaNode, root: JsonObject): Set<string> | undefined {
  let top = node;
  while (top.parent && [...IN_PLACE, 'dependentSchemas', 'dependencies'].includes(top.keyword ?? '')) top = top.parent;
  if (!namesByTop.has(top)) namesByTop.set(top, declaredAround(top, root));
  return namesByTop.get(top);
}

function declaredAround(top: SchemaNode, root: JsonObject): Set<string> | undefined {
  const related = new Set([top.schema]);
  const names = new Set<string>();
  for (const schema of related) {
    if (schema.patternProperties || isObject(schema.additionalProperties)) return undefined;
    for (const name in asObject(schema.properties)) names.add(name);
    const near = [refTarget(schema, root), ...IN_PLACE.flatMap((keyword) => schema[keyword])];
    for (const next of near) if (isObject(next)) related.add(next);
  }
  // A bare list of names, in a definition or on a free-form object, contradicts nothing.
  return names.size > 0 || 'properties' in top.schema || !top.parent ? names : undefined;
}

function missingRequired(node: SchemaNode, root: JsonObject): Hit[] {
  const { required, properties, additionalProperties } = node.schema;
  const absent = stringsOf(required).filter((name) => !Object.hasOwn(asObject(properties), name));
  const known = absent.length > 0 ? namesAround(node, root) : undefined;
  return absent
    .filter((name) => known && !known.has(name))
    .map((name) => ({
      message: `${quoted(name)} is required, but is not among the properties.`,
      // Required and refused at once: no value can be valid.
      severity: additionalProperties === false ? 'error' : undefined,
    }));
}

/** A misspelt type is the meta-schema's finding, and says nothing about values. */
const hasKnownType = ({ type = [] }: JsonObject): boolean =>
  [type].flat().every((name) => VALUE_TYPES.some((known) => known === name));

function defaultFits(schema: JsonObject, root: JsonObject): boolean {
  const reader = new BranchReader(root);
  const value: Case = { parts: [], excluded: [], type: typeOfValue(schema.default), only: [schema.default] };
  const isScalar = value.type !== 'object' && value.type !== 'array';
  try {
    return reader.branches([schema]).some((branch) => {
      if (!branch.parts.every(hasKnownType)) return true;
      const outOfRange = limitGaps(value, branch, '').some(({ detail }) => /^(?:min|max|exclusive)/.test(detail));
      return allowsType(branch, value.type) && !outOfRange && (!isScalar || reader.allowsValue(branch, value));
    });
  } catch (error) {
    if (error instanceof TooComplex || error instanceof RangeError) return true;
    throw error;
  }
}

function strayEnumValues({ schema }: SchemaNode): Hit[] {
  if (!Array.isArray(schema.enum) || !hasKnownType(schema)) return [];
  if (schema.enum.length === 0) return [{ message: 'The enum is empty, so no value is valid.' }];
  const stray = schema.enum.filter((value) => !typeAllows(schema, typeOfValue(value)));
  if (stray.length === 0) return [];
  const severity = stray.length === schema.enum.length ? 'error' : undefined;
  return [{ message: `The enum holds ${quoted(stray[0])}, which is not of type ${quoted(schema.type)}.`, severity }];
}

function regExpFault(pattern: string, flags: string): string | undefined {
  try {
    return void new RegExp(pattern, flags);
  } catch (error) {
    return messageOf(error).split(': ').at(-1);
  }
}

function badPatterns({ schema, pointer }: SchemaNode): Hit[] {
  if (schema.pattern === undefined && schema.patternProperties === undefined) return [];
  const patterns = [asString(schema.pattern) ?? '', ...Object.keys(asObject(schema.patternProperties))];
  return patterns.flatMap((pattern, index): Hit[] => {
    const fault = regExpFault(pattern, 'u');
    if (!fault) return [];
    const place = { pointer: `${pointer}/${index === 0 ? 'pattern' : 'patternProperties'}`, excerpt: pattern };
    if (regExpFault(pattern, ''))
      return [{ ...place, message: `The pattern is no valid regular expression: ${fault}.` }];
    const message = `The pattern is refused in Unicode mode, which validators such as ajv use: ${fault}.`;
    return [{ ...place, message, severity: 'warning', points: 1 }];
  });
}

export function badHeaderMarks({ input }: ToolFacts): Hit[] {
  return headerMarkFaults(input.nodes).map(({ mark, fault, pointer }) => ({
    message: `The x-mcp-header ${quoted(mark)} ${fault}.`,
    pointer,
  }));
}

/** What `JSON.stringify` leaves of a schema of Zod 3 or of Zod 4. */
const isZodObject = (schema: JsonObject): boolean =>
  asString(asObject(schema._def).typeName)?.startsWith('Zod') === true ||
  (typeof schema.type === 'string' && asObject(schema.def).type === schema.type);

export const SCHEMA_CHECKS: Check[] = [
  {
    id: 'schema-invalid',
    title: "Schemas are valid by their dialect's meta-schema",
    severity: 'error',
    points: 12,
    most: 36,
    fix: 'Correct the keyword, or name the dialect that the schema is written in with "$schema".',
    spec: clause('basic#schema-validation'),
    run: eachSchema((schema) =>
      schema.violations().map(({ pointer, message }) => ({
        message: `Not valid JSON Schema ${schema.dialect ?? '2020-12'}: ${quoted(pointer.split('/').at(-1))} ${message}.`,
        pointer: schema.pointer + pointer,
      })),
    ),
  },
  {
    id: 'schema-unconverted',
    title: 'Schemas are JSON Schema, not Zod objects',
    severity: 'error',
    points: 12,
    most: 36,
    fix: 'Convert it with z.toJSONSchema, or register the tool through McpServer, which converts it.',
    spec: clause('server/tools#tool'),
    run: eachSchema(({ nodes }) => {
      const found = nodes.find(({ schema }) => isZodObject(schema));
      const message = 'This is a Zod object in place of JSON Schema, so clients cannot read what it describes.';
      return found ? [{ message, pointer: found.pointer }] : [];
    }),
  },
  {
    id: 'schema-too-deep',
    title: 'Definitions are shallow enough to be checked',
    severity: 'error',
    points: 100,
    fix: 'Flatten the schema, for example by moving repeated parts to $defs.',
    spec: clause('basic#composition-keyword-resource-use'),
    run: eachTool(({ isTooDeep }) =>
      isTooDeep ? [{ message: `It nests over ${MAX_NESTING} levels deep.`, pointer: '' }] : [],
    ),
  },
  {
    id: 'schema-dialect',
    title: 'Schemas name a known dialect, or none',
    severity: 'warning',
    points: 1,
    most: 3,
    fix: 'Leave "$schema" out, which means 2020-12: the one dialect that every client must support.',
    spec: clause('basic#schema-dialect'),
    run: eachSchema(({ dialect, root, pointer }) =>
      dialect ? [] : [{ message: `${quoted(root.$schema)} is no known dialect.`, pointer: `${pointer}/$schema` }],
    ),
  },
  {
    id: 'ref-unresolved',
    title: 'Every $ref resolves within its schema',
    severity: 'error',
    points: 12,
    most: 24,
    fix: 'Put the definition into this schema\'s "$defs", and point at it as "#/$defs/NAME".',
    spec: clause('basic#ref-resolution'),
    run: eachSchema(({ nodes, root }) =>
      nodes.flatMap(({ schema, pointer }) => {
        const [ref, target] = [refOf(schema), refTarget(schema, root)];
        if (ref === undefined || isObject(target) || typeof target === 'boolean') return [];
        const why = ref.startsWith('#')
          ? 'leads to no schema'
          : 'points outside the schema, where clients do not follow';
        return [{ message: `The $ref ${quoted(ref)} ${why}.`, pointer: `${pointer}/$ref` }];
      }),
    ),
  },
  {
    id: 'required-unknown',
    title: 'Required names are declared properties',
    severity: 'warning',
    points: 3,
    most: 9,
    fix: 'Declare the property, or take its name out of "required".',
    run: eachWith('required', missingRequired),
  },
  {
    id: 'default-mismatch',
    title: 'Defaults fit their schemas',
    severity: 'warning',
    points: 1,
    most: 5,
    fix: 'Give a default that is valid, or none. For an optional value whose default is null, allow the type "null".',
    run: eachWith('default', ({ schema }, root) =>
      defaultFits(schema, root)
        ? []
        : [{ message: `The default, ${quoted(schema.default)}, does not fit its own schema.` }],
    ),
  },
  {
    id: 'enum-mismatch',
    title: 'Enum values fit their type',
    severity: 'warning',
    points: 3,
    most: 9,
    fix: 'Make "type" and the values of "enum" agree.',
    run: eachWith('enum', strayEnumValues),
  },
  {
    id: 'pattern-invalid',
    title: 'Patterns are valid regular expressions',
    severity: 'error',
    points: 6,
    most: 12,
    fix: 'Use ECMAScript syntax: no (?P<name>…) or (?i), and a backslash only before a character that needs one.',
    run: eachSchema(({ nodes }) => nodes.flatMap(badPatterns)),
  },
  {
    id: 'header-mark-invalid',
    title: 'x-mcp-header marks are valid',
    severity: 'error',
    points: 6,
    most: 12,
    fix: 'Correct or remove the mark: HTTP clients must drop the tool.',
    spec: clause('server/tools#x-mcp-header'),
    run: eachTool(badHeaderMarks),
  },
  {
    id: 'older-sdk-rejects',
    title: 'Clients on the 1.x TypeScript SDK accept the tool list',
    severity: 'warning',
    points: 10,
    fix: 'Give every schema the root "type": "object", make each property an object, and use booleans for hints.',
    run: eachTool(({ sdkRejection }) => {
      if (!sdkRejection) return [];
      const message = `Clients on the 1.x TypeScript SDK reject the whole tool list for this: ${sdkRejection.message}.`;
      return [{ message, pointer: sdkRejection.pointer }];
    }),
  },
];
