import { ToolSchema } from '@modelcontextprotocol/sdk/types.js';
import { asString, isObject, type CatalogEntry, type JsonObject } from '#shared/catalog.ts';
import { estimateTokens } from '#shared/tokens.ts';
import { dialectOf, metaViolations, type Dialect, type MetaViolation } from './meta-schemas.ts';
import { nestsTooDeeply, schemaNodes, type SchemaNode } from './schema-nodes.ts';

/** One input or output schema, with what several checks need of it worked out once. */
export class SchemaFacts {
  readonly root: JsonObject;
  /** Where it lies within its tool. */
  readonly pointer: string;
  readonly dialect: Dialect | undefined;
  readonly nodes: SchemaNode[];
  readonly #violations: Partial<Record<Dialect, MetaViolation[]>> = {};

  constructor(root: JsonObject, pointer: string) {
    this.root = root;
    this.pointer = pointer;
    this.dialect = dialectOf(root);
    this.nodes = schemaNodes(root, pointer);
  }

  violations(dialect: Dialect = this.dialect ?? '2020-12'): MetaViolation[] {
    // Nearly every schema is valid in both, and this is the one keyword that draft-07 checks and 2020-12 does not.
    const isCovered = dialect === 'draft-07' && !this.nodes.some(({ schema }) => 'additionalItems' in schema);
    if (isCovered && this.violations('2020-12').length === 0) return [];
    return (this.#violations[dialect] ??= metaViolations(this.root, dialect));
  }
}

export interface ToolFacts {
  name: string;
  description: string;
  entry: CatalogEntry;
  /** Its schemas were not looked at. */
  isTooDeep: boolean;
  /** An empty schema stands in for a missing one. */
  input: SchemaFacts;
  output?: SchemaFacts;
  /** Of the name, description and input schema, which are what a client shows its model. */
  tokens: number;
  /** Why the 1.x TypeScript SDK refuses it, by that SDK's own schema. */
  sdkRejection?: MetaViolation;
}

export function toolFacts(entry: CatalogEntry): ToolFacts {
  const isTooDeep = nestsTooDeeply(entry.value);
  const { name, description, inputSchema, outputSchema } = isTooDeep ? ({} as JsonObject) : entry.value;
  const [issue] = (!isTooDeep && ToolSchema.safeParse(entry.value).error?.issues) || [];
  return {
    name: entry.key,
    description: asString(entry.value.description) ?? '',
    entry,
    isTooDeep,
    input: new SchemaFacts(isObject(inputSchema) ? inputSchema : {}, '/inputSchema'),
    output: isObject(outputSchema) ? new SchemaFacts(outputSchema, '/outputSchema') : undefined,
    tokens: estimateTokens(isTooDeep ? entry.text : JSON.stringify({ name, description, inputSchema })),
    sdkRejection: issue && { pointer: `/${issue.path.join('/')}`, message: issue.message },
  };
}
