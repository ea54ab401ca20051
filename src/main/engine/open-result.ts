import type { BodyRef, Outline, PartSummary, Preview } from '#shared/contract/results.ts';
import { prettyJson, tryParseJson } from '#shared/json-text.ts';
import { isEncoded, type Part, partsOfBlocks, readReply } from '#shared/results/parts.ts';
import { TextDocument } from '#shared/results/text-document.ts';
import { estimateTokens } from '#shared/tokens.ts';

type Which = BodyRef['which'];

/** The window gets a text whole up to this length, and in ranges beyond it. */
const WHOLE_LENGTH = 12_000;
const START_LENGTH = 3000;
const PARTS_PER_PAGE = 20;
const MAX_URI_LENGTH = 8000;

const looksLikeJson = (text: string): boolean => /^\s*[[{]/.test(text) && tryParseJson(text) !== undefined;

/** A reply or a frame that the window is looking at. Each view of it is worked out when first asked for. */
export class OpenResult {
  readonly #frame: string;
  readonly #isBlockList: boolean;
  #content?: ReturnType<typeof readReply>;
  readonly #isJson = new Map<Which, boolean>([['structured', true]]);
  readonly #documents = new Map<string, TextDocument>();
  readonly #bytes = new Map<number, Buffer>();

  /** A `reply` is known to be JSON, which spares a parse. A `frame` may be anything. */
  constructor(text: string, kind: 'reply' | 'frame' | 'blocks') {
    this.#frame = text;
    this.#isBlockList = kind === 'blocks';
    if (kind === 'reply') this.#isJson.set('frame', true);
  }

  get content(): ReturnType<typeof readReply> {
    if (!this.isJson('frame')) return { parts: [] };
    return (this.#content ??= this.#isBlockList ? { parts: partsOfBlocks(this.#frame) } : readReply(this.#frame));
  }

  isJson(which: Which): boolean {
    const known = this.#isJson.get(which) ?? looksLikeJson(this.text(which, false));
    this.#isJson.set(which, known);
    return known;
  }

  text(which: Which, pretty: boolean): string {
    if (which === 'content') {
      const texts = this.content.parts.flatMap((part, index) => (isEncoded(part) ? [] : this.text(index, pretty)));
      return texts.join('\n\n');
    }
    if (pretty && this.isJson(which)) return prettyJson(this.text(which, false));
    if (which === 'frame') return this.#frame;
    return (which === 'structured' ? this.content.structured : this.content.parts[which]?.body) ?? '';
  }

  document({ which, pretty }: BodyRef): TextDocument {
    const key = `${which} ${pretty}`;
    const document = this.#documents.get(key) ?? new TextDocument(this.text(which, pretty));
    this.#documents.set(key, document);
    return document;
  }

  bytes(index: number): Buffer {
    const bytes = this.#bytes.get(index) ?? Buffer.from(this.text(index, false), 'base64');
    this.#bytes.set(index, bytes);
    return bytes;
  }

  preview(which: Which, pretty: boolean): Preview {
    const exact = this.text(which, false);
    const isJson = this.isJson(which);
    const start = exact.length <= WHOLE_LENGTH ? exact : exact.slice(0, START_LENGTH);
    const text = pretty && isJson ? prettyJson(start) : start;
    const isWhole = start === exact && text.length <= WHOLE_LENGTH;
    return { text: isWhole ? text : text.slice(0, START_LENGTH), isWhole, isJson };
  }

  outline(from: number): Outline {
    const { parts, structured } = this.content;
    const summaries: PartSummary[] = [];
    let length = 0;
    for (const part of parts.slice(from, from + PARTS_PER_PAGE)) {
      const summary = this.#summary(part, from + summaries.length);
      summaries.push(summary);
      if ((length += summary.preview.text.length) > 2 * WHOLE_LENGTH) break;
    }
    const tokens = estimateTokens(this.text('content', false) || (structured ?? ''));
    return { parts: summaries, partCount: parts.length, hasStructured: structured !== undefined, tokens };
  }

  #summary({ body, uri, ...part }: Part, index: number): PartSummary {
    return {
      ...part,
      index,
      uri: uri?.slice(0, MAX_URI_LENGTH),
      bytes: Buffer.byteLength(body, isEncoded(part) ? 'base64' : 'utf8'),
      preview: isEncoded(part) ? { text: '', isWhole: true, isJson: false } : this.preview(index, true),
    };
  }
}
