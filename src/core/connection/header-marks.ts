import { asString } from '#shared/catalog.ts';
import type { Problem } from '#shared/problem.ts';
import { type SchemaNode, schemaNodes } from '#core/doctor/schema-nodes.ts';

const isReachable = ({ keyword, parent }: SchemaNode): boolean =>
  !parent || (keyword === 'properties' && isReachable(parent));

/** The `x-mcp-header` marks that oblige an HTTP client to drop the tool. `fault` completes "The mark ...". */
export function headerMarkFaults(nodes: SchemaNode[]): { mark: unknown; fault: string; pointer: string }[] {
  const seen = new Set<string>();
  const faultOf = (node: SchemaNode, name: string): string | undefined => {
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return 'is not a valid header name';
    if (seen.has(name) || !seen.add(name)) return 'is used twice';
    if (!isReachable(node)) return 'is not on a property that is reached through "properties" alone';
    const types = [node.schema.type].flat().filter((type) => type !== 'null');
    const isPrimitive =
      types.length > 0 && types.every((type) => ['string', 'integer', 'boolean'].includes(asString(type) ?? ''));
    return isPrimitive ? undefined : 'is not on a string, an integer or a boolean';
  };
  return nodes.flatMap((node) => {
    const mark = node.schema['x-mcp-header'];
    const fault = mark !== undefined && faultOf(node, asString(mark)?.toLowerCase() ?? '');
    return fault ? [{ mark, fault, pointer: `${node.pointer}/x-mcp-header` }] : [];
  });
}

/** Why a tool with this schema must not be called over HTTP. It stays in the list, where its author can see it. */
export function headerMarkProblem(inputSchema: unknown): Problem | undefined {
  const [first] = headerMarkFaults(schemaNodes(inputSchema));
  if (!first) return undefined;
  return {
    code: 'invalid-header-mark',
    message: `The mark at ${first.pointer} ${first.fault}, so no client may call this tool over HTTP.`,
    fix: 'Correct or remove the mark. To send the call regardless, use the raw console.',
  };
}
