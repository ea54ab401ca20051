import { X } from 'lucide-react';
import { memo, type ReactElement, useId, useMemo } from 'react';
import { asString } from '#shared/catalog.ts';
import { summaryOf } from '#shared/form/describe.ts';
import type { FieldDraft } from '#shared/form/draft.ts';
import type { Field } from '#shared/form/field.ts';
import { type FieldState, stateOf, withVariant } from '#shared/form/state.ts';
import type { VariantKind } from '#shared/form/variant.ts';
import { faultOf, writeField } from '#shared/form/write.ts';
import { IconButton } from '../Button.tsx';
import { Markdown } from '../content/Markdown.tsx';
import { Excerpt } from '../Excerpt.tsx';
import { Input } from '../Input.tsx';
import { ChoiceControl } from './choices.tsx';
import { ArrayControl, ObjectControl } from './containers.tsx';
import type { ControlProps } from './control.ts';
import { StateButtons, VariantPicker } from './FieldActions.tsx';
import { BooleanControl, JsonControl, NumberControl, StringControl } from './scalars.tsx';

const CONTROLS: Record<VariantKind, { Control: (props: ControlProps) => ReactElement | null; isGroup?: true }> = {
  string: { Control: StringControl },
  number: { Control: NumberControl },
  boolean: { Control: BooleanControl },
  choice: { Control: ChoiceControl },
  json: { Control: JsonControl },
  object: { Control: ObjectControl, isGroup: true },
  array: { Control: ArrayControl, isGroup: true },
  tuple: { Control: ArrayControl, isGroup: true },
};

const MAX_HINT_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 2000;

interface Props {
  name: string;
  field: Field;
  required?: boolean;
  implied: boolean;
  draft: FieldDraft | undefined;
  /** Handed back to each callback, so that a parent needs only one of each. */
  index: number;
  onChange: (index: number, draft: FieldDraft | undefined) => void;
  onRename?: (index: number, name: string) => void;
  onRemove?: (index: number) => void;
}

/** Names the three states that show no text. Empty for a field that sends a value. */
function hintOf(field: Field, sent: string | undefined): string {
  if (sent === 'null') return 'null';
  if (sent !== undefined) return sent.length === 2 && /^["[{]/.test(sent) ? `empty ${sent}` : '';
  return field.defaultText ? `not sent (default ${field.defaultText.slice(0, MAX_HINT_LENGTH)})` : 'not sent';
}

function descriptionOf(name: string, field: Field, { variant }: FieldState): string {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  const title = asString(field.schema.title);
  const description = asString(field.schema.description ?? variant.schema.description);
  // Pydantic titles every field with its own name.
  const parts = [title && plain(title) !== plain(name) && title, description];
  return parts.filter(Boolean).join(': ').slice(0, MAX_DESCRIPTION_LENGTH);
}

/** Only a long one is measured, since a form can have hundreds. */
function Description({ text }: { text: string }): ReactElement {
  const markdown = <Markdown text={text} />;
  return text.length > MAX_HINT_LENGTH ? <Excerpt lines={3}>{markdown}</Excerpt> : markdown;
}

export const FieldView = memo(function FieldView(props: Props): ReactElement {
  const { field, required, implied, draft: given, index, onChange, onRename, onRemove } = props;
  const name = props.name || 'new entry';
  const id = useId();
  const state = useMemo(() => stateOf(field, given, implied), [field, given, implied]);
  const { variant } = state;
  const summary = useMemo(() => summaryOf(field, variant).slice(0, MAX_HINT_LENGTH), [field, variant]);
  const { Control, isGroup } = CONTROLS[variant.kind];
  const hint = hintOf(field, writeField(field, given, implied));
  const description = descriptionOf(name, field, state);
  const fault = faultOf(state.draft);
  const actions = { name, field, given, state, onChange: (next: FieldDraft | undefined) => onChange(index, next) };
  const control = (
    <Control
      name={name}
      field={field}
      variant={variant}
      draft={state.isNull ? undefined : state.draft}
      implied={implied}
      onChange={(next) => onChange(index, withVariant(field, given, variant, next))}
      hint={isGroup ? '' : hint}
      input={{ id, 'aria-describedby': `${id}about`, 'aria-invalid': fault !== undefined }}
    />
  );
  const Label = isGroup ? 'span' : 'label';
  return (
    <div className="-m-0.5 flex flex-col gap-1 p-0.5 [contain-intrinsic-size:auto_56px] [content-visibility:auto]">
      <div className="flex min-h-6 items-center gap-1">
        {onRename && (
          <Input
            aria-label={`Name of ${name}`}
            placeholder="name"
            className="mr-1 w-36 font-mono"
            value={props.name}
            onChange={(event) => onRename(index, event.target.value)}
          />
        )}
        <Label id={`${id}label`} htmlFor={isGroup ? undefined : id} className="min-w-0 flex-1 wrap-anywhere">
          <span className={onRename ? 'sr-only' : 'mr-1 font-mono'}>{name.slice(0, MAX_HINT_LENGTH)}</span>{' '}
          {required && (
            <span className="text-bad" title="Required">
              {'* '}
            </span>
          )}
          <span className="text-sm text-muted">{isGroup && hint ? `${summary} · ${hint}` : summary}</span>
        </Label>
        <StateButtons {...actions} implied={implied} />
        {onRemove && <IconButton icon={X} label={`Remove ${name}`} onClick={() => onRemove(index)} />}
      </div>
      <div id={`${id}about`} className="text-sm text-muted empty:hidden">
        {description && <Description text={description} />}
      </div>
      <VariantPicker {...actions} />
      {isGroup ? (
        <div role="group" aria-labelledby={`${id}label`} className="flex flex-col gap-2 border-l pl-3 empty:hidden">
          {control}
        </div>
      ) : (
        control
      )}
      {fault && <p className="text-sm text-bad">This {fault}.</p>}
      {!fault && !field.variants.includes(variant) && (
        <p className="text-sm text-warn">This does not fit the schema, and is sent as written.</p>
      )}
    </div>
  );
});
