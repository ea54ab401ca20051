import { asList, asObject, asString, type JsonObject, jsonType } from '#shared/catalog.ts';
import { groupBy } from '#shared/group-by.ts';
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
  return [...groupBy(shapes.flatMap(propertiesOf), ({ name }) => name)].map(([name, declared]) => {
    const schemas = declared.map(({ schema }) => schema);
    const branches = schemas.flatMap((schema) => unionBranches(schema, root));
    const described = [...schemas.map((schema) => resolveSchema(schema, root)), ...branches].find(({ description }) =>
      asString(description),
    );
    return {
      name,
      type: [...new Set(branches.flatMap(typesOf))].join(' | '),
      description: asString(described?.description) ?? '',
      required: declared.filter(({ required }) => required).length === shapes.length,
    };
  });
}
