import { asList, asString, type JsonObject } from '../catalog.ts';
import { unionBranches } from './resolve.ts';

const IMPLIED_TYPES: [type: string, keywords: string[]][] = [
  ['object', ['properties', 'additionalProperties', 'patternProperties', 'required']],
  ['array', ['items', 'prefixItems']],
  ['string', ['minLength', 'maxLength', 'pattern']],
  ['number', ['minimum', 'maximum', 'multipleOf']],
];

/** The type of one union branch: as stated, or as its keywords imply. */
export function typeOf(branch: JsonObject): string | undefined {
  return asString(branch.type) ?? IMPLIED_TYPES.find(([, keywords]) => keywords.some((name) => name in branch))?.[0];
}

/** The schemas of a tuple's positions, in either dialect's spelling. Empty for a plain list. */
export function tupleItems(branch: JsonObject): unknown[] {
  return asList(branch.prefixItems ?? branch.items);
}

function branchLabel(branch: JsonObject, root: JsonObject, depth: number): string {
  const type = typeOf(branch);
  if (type === 'null') return type;
  if ('const' in branch || Array.isArray(branch.enum)) return 'enum';
  if (type !== 'array') return type ?? 'any';
  if (tupleItems(branch).length > 0) return 'tuple';
  const item = depth > 0 ? label(branch.items, root, depth - 1) : 'any';
  return item === 'any' ? 'array' : item.includes(' ') ? `(${item})[]` : `${item}[]`;
}

function label(schema: unknown, root: JsonObject, depth: number): string {
  const branches = unionBranches(schema, root);
  // Looking into every list of a wide union would multiply the work at each level.
  const itemDepth = branches.length > 4 ? 0 : depth;
  return [...new Set(branches.map((branch) => branchLabel(branch, root, itemDepth)))].join(' or ');
}

/** A short type that sees through refs and unions: `string or null`, `integer[]`, `enum`, `object`, `any`. */
export function typeLabel(schema: unknown, root: JsonObject): string {
  return label(schema, root, 2);
}
