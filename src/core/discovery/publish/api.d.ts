// The public types of `mcp-sonde/discovery`. The code imports them from here, so the two cannot drift apart.
import type { IncomingMessage, ServerResponse } from 'node:http';

export type ItemKind = 'tools' | 'resources' | 'prompts';

/** A tool, resource or prompt, as the server lists it. */
export interface Item {
  name: string;
  _meta?: Record<string, unknown>;
}

/** Leave out a kind that the server does not support. */
export interface PublishedCatalog extends Partial<Record<ItemKind, readonly Item[]>> {
  name: string;
  version: string;
  protocolVersion?: string;
  /** Where clients connect. It may be relative to the document. */
  endpoint?: string;
  transport?: 'streamable-http' | 'sse' | 'stdio';
}

export interface Caller {
  /** The peer's address, or the one that a trusted proxy forwarded. */
  address: string | undefined;
  /** Whether it sent a bearer token that passed verification. */
  authenticated: boolean;
  /** Empty unless it sent a JWT that passed verification. */
  claims: Record<string, unknown>;
  roles: string[];
  request: IncomingMessage;
}

/** An item is listed only when this gives `true`. If it throws, nothing is listed. */
export type Filter = (item: Item, caller: Caller, kind: ItemKind) => boolean | Promise<boolean>;

/** Shows names to the callers who meet all of its conditions. */
export interface Rule {
  /** Names, where `*` stands for any text. */
  show: string[];
  /** Addresses or CIDR ranges, one of which must hold the caller. */
  from?: string[];
  authenticated?: true;
  /** The caller needs one of these. */
  roles?: string[];
  /** Each claim must equal the value or, if it is a list, hold it. */
  claims?: Record<string, string | number | boolean>;
}

export type Policy = 'public' | 'count' | 'authenticated' | 'none' | { rules: Rule[] } | Filter;

export interface JwtAuth {
  /** The URL of a JSON Web Key Set, or the set itself. */
  jwks: string | { keys: object[] };
  issuer: string;
  audience: string;
}

export interface DiscoveryOptions {
  /** A function is asked on every request, so the document follows a catalog that changes. */
  catalog: PublishedCatalog | (() => PublishedCatalog | Promise<PublishedCatalog>);
  /** `public` unless given. */
  policy?: Policy;
  auth?: { token: string } | JwtAuth;
  /** Names that no caller sees, where `*` stands for any text. */
  hidden?: string[];
  /** Also lists development tools, such as `server_control`. */
  dev?: boolean;
  /** Addresses or CIDR ranges of the proxies whose `X-Forwarded-For` counts. */
  trustedProxies?: string[];
  /** Hears of a filter, a catalog or a key set that failed. Callers never do. */
  onError?: (error: unknown) => void;
}

/** Answers `/.well-known/mcp.json`. Any other path goes to `next`, or gets 404 without it. */
export type DiscoveryHandler = (request: IncomingMessage, response: ServerResponse, next?: () => void) => Promise<void>;

/** Throws on options that make no sense, such as `authenticated` without `auth`. */
export function createDiscoveryHandler(options: DiscoveryOptions): DiscoveryHandler;
