import { asList, asObject, asString, type JsonObject, jsonType } from '#shared/catalog.ts';
import { propertiesOf, resolveSchema, unionBranches } from '#shared/schema/resolve.ts';
import { typeOf } from '#shared/schema/type-label.ts';

export interface Parameter {
  name: string;
  /** JSON Schema's own names, such as `string`, `array` or `string | null`; `any` where it states none. */
  type: string;
  description: string;
  required: boolean;
}

function typesOf(branch: JsonObject): string[] {
  const stated = typeOf(branch);
  if (stated) return [stated];
  const values = 'const' in branch ? [branch.const] : asList(branch.enum);
  if (values.length === 0) return ['any'];
  return values.map(jsonType);
}

/** A tool's parameters. Where its input is a union of objects, one is required only if every branch requires it. */
export function parametersOf(inputSchema: unknown): Parameter[] {
  const root = asObject(inputSchema);
  const shapes = unionBranches(root, root);
  const found = new Map<string, { schemas: unknown[]; requiredIn: number }>();
  for (const { name, schema, required } of shapes.flatMap(propertiesOf)) {
    const entry = found.get(name) ?? { schemas: [], requiredIn: 0 };
    entry.schemas.push(schema);
    entry.requiredIn += Number(required);
    found.set(name, entry);
  }
  return [...found].map(([name, { schemas, requiredIn }]) => {
    const branches = schemas.flatMap((schema) => unionBranches(schema, root));
    const described = [...schemas.map((schema) => resolveSchema(schema, root)), ...branches].find(({ description }) =>
      asString(description),
    );
    return {
      name,
      type: [...new Set(branches.flatMap(typesOf))].join(' | '),
      description: asString(described?.description) ?? '',
      required: requiredIn === shapes.length,
    };
  });
}
