/** The pieces that a tokenizer starts from: a word or a hump of one, up to three digits, a run of signs, other letters. */
const PIECE =
  /[A-Z]?[a-z]{1,10}|[A-Z]{1,4}|\d{1,3}|[!-/:-@[-`{-~]{1,4}|\s{2,16}|[\u0080-\u1fff]{1,4}|[^\0-\u1fff]{1,2}/g;
/** Many pieces merge with the sign before them. Fitted to OpenAI's o200k tokenizer. */
const TOKENS_PER_PIECE = 0.95;
const SAMPLE_LENGTH = 200_000;

/** Roughly what a text costs a model. Every model counts differently, and a real tokenizer is slow to load and to run. */
export function estimateTokens(text: string): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  let pieces = 0;
  while (PIECE.test(sample)) pieces++;
  return Math.ceil((pieces * TOKENS_PER_PIECE * text.length) / Math.max(sample.length, 1));
}
