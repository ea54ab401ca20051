import { memo, type ReactElement, useMemo } from 'react';
import { CodeView } from '../editor/CodeView.tsx';
import { GradualList } from '../GradualList.tsx';
import { lazyView } from '../lazy-view.tsx';
import { isWorthParsing, markdownSections } from './markdown-sections.ts';

const plain = (text: string): ReactElement => <p className="whitespace-pre-wrap">{text.trimEnd()}</p>;
const RenderedMarkdown = lazyView(
  () => import('./RenderedMarkdown.tsx'),
  ({ text }) => plain(text),
);

const SECTIONS_PER_PAGE = 30;
const MAX_PLAIN_LENGTH = 20_000;
const MAX_LENGTH = 1_000_000;

const Section = memo(function Section({ text }: { text: string }): ReactElement {
  if (text.length > MAX_PLAIN_LENGTH) return <CodeView label="Long text" text={text} language="plaintext" />;
  return isWorthParsing(text) ? <RenderedMarkdown text={text} /> : plain(text);
});

/** A server's Markdown. HTML stays text, no image is loaded, and only http(s) links are links. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactElement {
  const sections = useMemo(() => (text.length > MAX_LENGTH ? [text] : markdownSections(text)), [text]);
  return (
    <div className="flex min-w-0 flex-col gap-[0.5em] wrap-anywhere">
      <GradualList rows={sections} page={SECTIONS_PER_PAGE} perFrame={1}>
        {(section, index) => <Section key={index} text={section} />}
      </GradualList>
    </div>
  );
});
