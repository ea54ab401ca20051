import clsx from 'clsx';
import type { ReactElement } from 'react';
import { lazyView } from '../lazy-view.tsx';
import { Loading } from '../states.tsx';
import { CodeView } from './CodeView.tsx';
import { loadMonacoEditor } from './load-monaco.ts';

export interface CodeEditorProps {
  label: string;
  value: string;
  onChange?: (value: string) => void;
  readOnly?: boolean;
  language: 'json' | 'plaintext';
  /** A JSON Schema to complete names and values from. */
  schemaText?: string;
  /** Without a border, for a pane that it fills. */
  flush?: boolean;
}

/** What is only to be read need not wait for the editor. */
function Placeholder({ readOnly, label, value, language }: CodeEditorProps): ReactElement {
  if (!readOnly) return <Loading>Loading the editor…</Loading>;
  return (
    <div className="absolute inset-0 flex flex-col pt-2 pl-12.5">
      <CodeView label={label} text={value} language={language} />
    </div>
  );
}

const MonacoEditor = lazyView(loadMonacoEditor, Placeholder);

/** Monaco, loaded on first use. It fills a flex column. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  return (
    <div
      className={clsx(
        'relative flex min-h-24 min-w-0 flex-1 bg-field',
        !props.flush && 'rounded-md border border-edge',
      )}
    >
      <MonacoEditor {...props} />
    </div>
  );
}
