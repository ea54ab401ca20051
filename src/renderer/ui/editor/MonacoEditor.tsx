import { type ReactElement, useEffect, useEffectEvent, useRef } from 'react';
import type { CodeEditorProps } from './CodeEditor.tsx';
import { borrowEditor, markSyntaxError, returnEditor, schemas } from './monaco.ts';

export default function MonacoEditor(props: CodeEditorProps): ReactElement {
  const { label, value, onChange, readOnly = false, language, schemaText } = props;
  const host = useRef<HTMLDivElement>(null);
  const borrowed = useRef<ReturnType<typeof borrowEditor>>(undefined);
  /** Texts that were reported and have not come back as `value` yet. A late one must not undo newer typing. */
  const reported = useRef<string[]>([]);
  const report = useEffectEvent((text: string) => {
    reported.current.push(text);
    onChange?.(text);
  });

  useEffect(() => {
    if (!host.current) return;
    const editor = (borrowed.current = borrowEditor(host.current, language));
    const listener = editor.onDidChangeModelContent(({ isFlush }) => isFlush || report(editor.getValue()));
    return () => {
      listener.dispose();
      returnEditor(editor);
    };
  }, [language]);

  useEffect(() => {
    const model = borrowed.current?.getModel();
    if (!model) return;
    borrowed.current?.updateOptions({ readOnly, ariaLabel: label });
    if (schemaText !== undefined) schemas.set(model, schemaText);
    const echo = reported.current.indexOf(value);
    reported.current.splice(0, echo === -1 ? Infinity : echo + 1);
    if (echo === -1 && model.getValue() !== value) model.setValue(value);
    if (language === 'json' && !readOnly) markSyntaxError(model);
  }, [value, language, readOnly, label, schemaText]);

  return <div ref={host} className="absolute inset-0.5" />;
}
