import { lazy, memo, type ReactElement, Suspense } from 'react';

const RenderedMarkdown = lazy(async () => ({ default: (await import('./RenderedMarkdown.tsx')).RenderedMarkdown }));

/** Longer text is shown plain, as parsing it would stall the window. */
export const MAX_MARKDOWN_LENGTH = 30_000;
/** Unmatched emphasis and brackets, and nested quotes, cost the parser quadratic time. */
const MAX_MARKS_IN_A_BLOCK = 600;
const MARKS = /[*_[\]>~]|^[\s\d.+-]{40}/gm;
const SYNTAX = /[*`[#|~]|(?<!\w)_|^\s*(?:[-+>=]|\d+[.)])|https?:/m;

function isWorthParsing(text: string): boolean {
  if (text.length > MAX_MARKDOWN_LENGTH || !SYNTAX.test(text) || /(?:[-+] +|\d[.)] +){20}/.test(text)) return false;
  return text.split('\n\n').every((block) => (block.match(MARKS)?.length ?? 0) <= MAX_MARKS_IN_A_BLOCK);
}

/** A server's Markdown. HTML stays text, no image is loaded, and only http(s) links are links. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactElement {
  const plain = <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className="min-w-0 wrap-anywhere">
      {isWorthParsing(text) ? (
        <Suspense fallback={plain}>
          <RenderedMarkdown text={text} />
        </Suspense>
      ) : (
        plain
      )}
    </div>
  );
});
