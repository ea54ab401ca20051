import { jsonEntries, jsonValues } from '../json-text.ts';

export type PartKind = 'text' | 'image' | 'audio' | 'binary' | 'link' | 'unknown';

/** What is said about a content block, a resource's contents or a prompt's message. */
export interface PartLabels {
  role?: string;
  uri?: string;
  name?: string;
  description?: string;
  mimeType?: string;
}

export interface Part extends PartLabels {
  kind: PartKind;
  /** Its text, its bytes as base64, or the block's own JSON where it has neither. */
  body: string;
}

type Members = Map<string | number, string>;

const MAX_LABEL_LENGTH = 2000;

/** An object's members as exact JSON text. Anything else has none. */
function membersOf(json = ''): Members {
  return new Map(json.trimStart().startsWith('{') ? jsonEntries(json) : []);
}

function itemsOf(json = ''): string[] {
  if (json.startsWith('{')) return [json];
  return jsonValues(json);
}

function stringIn(members: Members, name: string): string | undefined {
  const json = members.get(name);
  return json?.startsWith('"') ? (JSON.parse(json) as string) : undefined;
}

export function isEncoded({ kind }: { kind: PartKind }): boolean {
  return kind === 'image' || kind === 'audio' || kind === 'binary';
}

function partOf(json: string, role?: string): Part {
  const block = membersOf(json);
  const type = stringIn(block, 'type');
  const members = type === 'resource' ? membersOf(block.get('resource')) : block;
  const label = (name: string): string | undefined => stringIn(members, name)?.slice(0, MAX_LABEL_LENGTH);
  const labels = {
    role,
    uri: stringIn(members, 'uri'),
    name: label('title') ?? label('name'),
    description: label('description'),
    mimeType: label('mimeType'),
  };
  if (type === 'resource_link') return { ...labels, kind: 'link', body: json };
  const text = stringIn(members, 'text');
  if (text !== undefined) return { ...labels, kind: 'text', body: text };
  const base64 = stringIn(members, 'data') ?? stringIn(members, 'blob');
  if (base64 === undefined) return { ...labels, kind: 'unknown', body: json };
  const media = (['image', 'audio'] as const).find((kind) => type === kind || labels.mimeType?.startsWith(`${kind}/`));
  return { ...labels, kind: media ?? 'binary', body: base64 };
}

export function partsOfBlocks(json: string | undefined, role?: string): Part[] {
  return itemsOf(json).map((block) => partOf(block, role));
}

/** The content of a response to `tools/call`, `resources/read` or `prompts/get`, however malformed. */
export function readReply(frameJson: string): { parts: Part[]; structured?: string } {
  const result = membersOf(membersOf(frameJson).get('result'));
  const messages = itemsOf(result.get('messages')).map(membersOf);
  return {
    parts: [
      ...partsOfBlocks(result.get('content') ?? result.get('contents')),
      ...messages.flatMap((message) => partsOfBlocks(message.get('content'), stringIn(message, 'role')?.slice(0, 40))),
    ],
    structured: result.get('structuredContent'),
  };
}
