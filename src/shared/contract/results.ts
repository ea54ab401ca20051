import { z } from 'zod';
import type { PartKind, PartLabels } from '../results/parts.ts';
import type { TextMatch, TextPage } from '../results/text-document.ts';
import type { Validation } from '../schema/validation.ts';
import { takes } from './index.ts';

const source = z.union([
  z.object({ callId: z.string() }),
  z.object({ frameId: z.number(), reveal: z.boolean() }),
  /** The JSON of content blocks that the window already holds. */
  z.object({ blocks: z.string() }),
]);
export type ResultSource = z.infer<typeof source>;

/** Names a text that stays in the engine: all parts together, one part by its index, or the frame. */
const body = z.object({
  source,
  which: z.union([z.enum(['content', 'structured', 'frame']), z.int().min(0)]),
  /** Indents what is JSON. Only white space changes. */
  pretty: z.boolean(),
});
export type BodyRef = z.infer<typeof body>;

/** A text as it is first shown: all of a small one, the start of a large one. */
export interface Preview {
  text: string;
  isWhole: boolean;
  isJson: boolean;
}

export interface PartSummary extends PartLabels {
  index: number;
  kind: PartKind;
  bytes: number;
  /** Empty for images, audio and other bytes. */
  preview: Preview;
}

export interface Outline {
  /** A few parts, from the wanted one on. */
  parts: PartSummary[];
  partCount: number;
  hasStructured: boolean;
  tokens: number;
}

const columns = z.int().min(2).max(2000);

export const channels = {
  outline: takes(z.object({ source, from: z.int().min(0) })).gives<Outline>(),
  preview: takes(body).gives<Preview>(),
  text: takes(body).gives<string>(),
  page: takes(z.object({ body, columns, from: z.int().min(0), count: z.int().min(1).max(1000) })).gives<TextPage>(),
  find: takes(z.object({ body, columns, query: z.string(), index: z.int() })).gives<TextMatch>(),
  /** A stretch of a part's bytes, as base64. Empty past the end. */
  bytes: takes(z.object({ source, part: z.int().min(0), chunk: z.int().min(0) })).gives<string>(),
  copy: takes(body).gives(),
  /** Asks where to save it, and gives the path. Null if the user cancels. */
  save: takes(body).gives<string | null>(),
  /** A call's structured content against its tool's `outputSchema`. Null where there is nothing to check. */
  checkOutput: takes(z.string()).gives<Validation | null>(),
  validate: takes(z.object({ schemaText: z.string(), valueText: z.string() })).gives<Validation>(),
};

declare module './index.ts' {
  interface Contract {
    results: typeof channels;
  }
}
