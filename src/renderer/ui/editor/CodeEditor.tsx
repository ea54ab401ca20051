import { lazy, type ReactElement, Suspense } from 'react';
import { Loading } from '../states.tsx';

export interface CodeEditorProps {
  label: string;
  value: string;
  onChange?: (value: string) => void;
  readOnly?: boolean;
  language: 'json' | 'plaintext';
  /** A JSON Schema to complete names and values from. */
  schemaText?: string;
}

const MonacoEditor = lazy(async () => ({ default: (await import('./MonacoEditor.tsx')).MonacoEditor }));

/** Monaco, loaded on first use. It fills a flex column. */
export function CodeEditor(props: CodeEditorProps): ReactElement {
  return (
    <div className="relative flex min-h-24 min-w-0 flex-1 rounded-xs border border-edge bg-field">
      <Suspense fallback={<Loading>Loading the editor…</Loading>}>
        <MonacoEditor {...props} />
      </Suspense>
    </div>
  );
}
