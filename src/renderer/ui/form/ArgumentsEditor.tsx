import { type ReactElement, type ReactNode, useState } from 'react';
import { formDraftOf, jsonOf } from '#shared/form/arguments.ts';
import { useCommand } from '#renderer/app/use-command.ts';
import { Button } from '../Button.tsx';
import { CodeEditor } from '../editor/CodeEditor.tsx';
import { type TabItem, Tabs } from '../Tabs.tsx';
import { SchemaForm, type SchemaFormProps } from './SchemaForm.tsx';

interface Props extends SchemaFormProps {
  /** Further tabs, after Form and JSON. */
  extraTabs?: (TabItem<string> & { content: ReactNode })[];
}

const MODES = [
  { id: 'form', label: 'Form', command: 'Edit the arguments as a form' },
  { id: 'json', label: 'JSON', command: 'Edit the arguments as JSON' },
];

function JsonMode({ schemaText, draft, onChange }: SchemaFormProps): ReactElement {
  const read = formDraftOf(draft);
  return (
    <>
      <CodeEditor
        label="Arguments as JSON"
        language="json"
        schemaText={schemaText}
        value={jsonOf(schemaText, draft)}
        onChange={(json) => onChange({ mode: 'json', json })}
      />
      {'error' in read && <output className="pt-1.5 text-sm text-bad">{read.error}</output>}
    </>
  );
}

function ResetButton({ draft, onChange }: Omit<SchemaFormProps, 'schemaText'>): ReactElement | null {
  const [discarded, setDiscarded] = useState<typeof draft>();
  const isFilled = draft?.form !== undefined || draft?.json !== undefined;
  function toggle(): void {
    setDiscarded(isFilled ? draft : undefined);
    onChange({ ...(!isFilled && discarded), mode: draft?.mode });
  }
  const title = isFilled || !discarded ? 'Reset arguments' : 'Undo reset';
  useCommand({ id: 'reset-arguments', title, run: toggle });
  if (!isFilled && !discarded) return null;
  return (
    <Button variant="link" aria-label={title} onClick={toggle}>
      {isFilled ? 'reset' : 'undo reset'}
    </Button>
  );
}

/** One draft, as a form or as JSON. Put it in a flex column that scrolls. */
export function ArgumentsEditor({ extraTabs = [], ...props }: Props): ReactElement {
  const { draft, onChange } = props;
  const [extraId, setExtraId] = useState<string>();
  const extra = extraTabs.find(({ id }) => id === extraId);
  const mode = draft?.mode ?? 'form';
  function select(id: string): void {
    setExtraId(id);
    if (id === 'form' || id === 'json') onChange({ ...draft, mode: id });
  }
  const reset = !extra && <ResetButton draft={draft} onChange={onChange} />;
  return (
    <Tabs
      label="Arguments"
      tabs={[...MODES, ...extraTabs]}
      value={extra?.id ?? mode}
      onChange={select}
      aside={reset}
      className={extra || mode === 'form' ? 'flex-none' : 'min-h-40!'}
    >
      {extra?.content}
      {!extra && mode === 'json' && <JsonMode {...props} />}
      {!extra && mode === 'form' && <SchemaForm {...props} />}
    </Tabs>
  );
}
