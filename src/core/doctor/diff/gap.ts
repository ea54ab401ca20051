/** One reason why a value that fits a first schema may not fit a second. */
export interface Gap {
  /**
   * - `type`, `value`: the second schema leaves out the type or the value in `detail`.
   * - `limit`: it has the bound or pattern in `detail`, where the first has `other` or none.
   * - `required`: it needs the property, which is `new` to the first schema or `known`.
   * - `undeclared`: it does not know the property. `closed`: it refuses unknown properties.
   * - `default`: its default is `detail`, and not `other`.
   * - `opaque`: it uses a keyword that is too hard to reason about. `foreign`: one that is not JSON Schema's.
   */
  kind: 'type' | 'value' | 'limit' | 'required' | 'undeclared' | 'closed' | 'default' | 'opaque' | 'foreign';
  /** Such as `filter.tags[]`; empty for the whole value. */
  path: string;
  detail: string;
  other?: string;
}

export const childPath = (path: string, name: string): string => (path ? `${path}.${name}` : name);
