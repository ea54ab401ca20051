import { memo, type ReactElement } from 'react';
import { highlightJson } from './highlight.tsx';

interface Props {
  label: string;
  text: string;
  language: 'json' | 'plaintext';
}

/** Read-only text that needs no Monaco. It fills a flex column. */
export const CodeView = memo(function CodeView({ label, text, language }: Props): ReactElement {
  return (
    <pre
      role="group"
      aria-label={label}
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto font-mono text-sm leading-[18px] wrap-anywhere whitespace-pre-wrap"
    >
      {language === 'json' && text.length < 20_000 ? highlightJson(text) : text}
    </pre>
  );
});
