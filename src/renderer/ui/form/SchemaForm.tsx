import { type ReactElement, useMemo } from 'react';
import { type ArgumentsDraft, formDraftOf } from '#shared/form/arguments.ts';
import type { FieldDraft } from '#shared/form/draft.ts';
import { formOf, takesMore } from '#shared/form/field.ts';
import { stateOf, withVariant } from '#shared/form/state.ts';
import { ProblemView } from '../states.tsx';
import { ObjectControl } from './containers.tsx';
import { VariantPicker } from './FieldActions.tsx';

export interface SchemaFormProps {
  /** The schema's exact JSON. */
  schemaText: string;
  draft: ArgumentsDraft | undefined;
  onChange: (draft: ArgumentsDraft) => void;
}

const NO_INPUT = { id: '', 'aria-describedby': '', 'aria-invalid': false };

function Unshowable({ message }: { message: string }): ReactElement {
  return <ProblemView tone="warn" problem={{ code: 'no-form', message, fix: 'Edit the arguments under JSON.' }} />;
}

/** The fields of an object schema, as tall as they need. `argumentsOf` gives the text that they send. */
export function SchemaForm({ schemaText, draft, onChange }: SchemaFormProps): ReactElement {
  const field = formOf(schemaText);
  const [json, form] = [draft?.json, draft?.form];
  const read = useMemo(() => formDraftOf({ json, form }), [json, form]);
  if ('error' in read) return <Unshowable message={read.error} />;

  const given = read.form;
  const state = stateOf(field, given, true);
  const { variant } = state;
  if (variant.kind !== 'object') return <Unshowable message="These arguments are no object, so they have no form." />;
  const setForm = (next: FieldDraft | undefined): void => onChange({ mode: draft?.mode, form: next });
  return (
    <div className="flex min-w-0 shrink-0 flex-col gap-2.5">
      <VariantPicker name="arguments" field={field} given={given} state={state} onChange={setForm} />
      {field.slots(variant).length === 0 && schemaText !== '{}' && (
        <p className="text-muted">{takesMore(variant) ? 'No arguments are declared.' : 'Takes no arguments.'}</p>
      )}
      <ObjectControl
        name="arguments"
        field={field}
        variant={variant}
        draft={state.draft}
        implied
        onChange={(next) => setForm(withVariant(field, given, variant, next))}
        hint=""
        input={NO_INPUT}
      />
    </div>
  );
}
