import clsx from 'clsx';
import type { ReactElement } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { ExternalLink } from './ExternalLink.tsx';
import './markdown.css';

const HEADING_SIZES: Record<string, string> = { h1: 'text-lg', h2: 'text-[14px]' };

// A server's headings must not enter the window's own outline.
const Heading: Components['h1'] = ({ node, children }) => (
  <p className={clsx('font-semibold text-ink', HEADING_SIZES[node?.tagName ?? ''])}>{children}</p>
);

const COMPONENTS: Components = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, Heading])),
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  img: ({ src, alt }) => <ExternalLink href={src}>[image: {alt || src}]</ExternalLink>,
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
};

export default function RenderedMarkdown({ text }: { text: string }): ReactElement {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
