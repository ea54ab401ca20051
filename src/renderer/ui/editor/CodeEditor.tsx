import clsx from 'clsx';
import type { ReactElement } from 'react';
import { lazyView } from '../lazy-view.tsx';
import { Loading } from '../states.tsx';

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

const MonacoEditor = lazyView(
  () => import('./MonacoEditor.tsx'),
  () => <Loading>Loading the editor…</Loading>,
);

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
