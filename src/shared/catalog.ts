import type { Problem } from './problem.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is an object, or an empty one: for reading a server's data without trusting its shape. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A parsed value's type, by JSON Schema's names. */
export function jsonType(value: unknown): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export const LIST_KINDS = ['tools', 'resources', 'resourceTemplates', 'prompts'] as const;
export type ListKind = (typeof LIST_KINDS)[number];

/** One tool, resource, template or prompt, kept even when it is malformed. */
export interface CatalogEntry {
  /** Its `name`, `uri` or `uriTemplate`; a stand-in such as `(tool 3)` when it has none. */
  key: string;
  /** Parsed and unchecked. Large numbers are rounded here, so show and export `text`. */
  value: JsonObject;
  /** Its JSON exactly as received. */
  text: string;
  /** The list reply that held it. */
  frameId: number;
  /** Why it is malformed, if it is. */
  problem?: string;
}

export interface CatalogList {
  entries: CatalogEntry[];
  pages: number;
  /** Why the list is missing or cut short. The pages before the fault are kept. */
  problem?: Problem;
}

export function entryNamed(list: CatalogList | undefined, key: unknown): CatalogEntry | undefined {
  return list?.entries.find((entry) => entry.key === key);
}

export type Catalog = Record<ListKind, CatalogList>;

/** What a server said about itself in the handshake. */
export interface ServerIdentity {
  name: string;
  version: string;
  title?: string;
  protocolVersion: string;
  /** `modern` is 2026-07-28 and later, which has no `initialize`. */
  era: 'legacy' | 'modern';
  capabilities: JsonObject;
  instructions?: string;
}
