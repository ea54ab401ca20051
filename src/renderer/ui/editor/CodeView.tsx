import { memo, type ReactElement, useMemo } from 'react';
import { TextDocument } from '#shared/results/text-document.ts';
import { highlightJson } from './highlight.tsx';
import { PagedText } from './PagedText.tsx';

interface Props {
  label: string;
  text: string;
  language: 'json' | 'plaintext';
}

/** Longer text is laid out only where it is in view. */
const MAX_WHOLE_LENGTH = 20_000;

/** Read-only text that needs no Monaco. It fills a flex column. */
export const CodeView = memo(function CodeView({ label, text, language }: Props): ReactElement {
  const source = useMemo(() => new TextDocument(text), [text]);
  if (text.length > MAX_WHOLE_LENGTH) {
    return (
      <div className="flex min-h-72 flex-1 flex-col">
        <PagedText label={label} source={source} isJson={language === 'json'} />
      </div>
    );
  }
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto font-mono text-sm leading-[18px] wrap-anywhere whitespace-pre-wrap"
    >
      {language === 'json' ? highlightJson(text) : text}
    </pre>
  );
});
