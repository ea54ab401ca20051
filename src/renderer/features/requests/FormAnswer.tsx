import type { ReactElement } from 'react';
import { asString } from '#shared/catalog.ts';
import { elicitationDefaults } from '#shared/client-settings.ts';
import { type ArgumentsDraft, argumentsOf, draftFromJson } from '#shared/form/arguments.ts';
import { jsonAt, jsonObject, prettyJson, tryParseJson } from '#shared/json-text.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { ArgumentsEditor } from '#renderer/ui/form/ArgumentsEditor.tsx';
import { AnswerDialog } from './AnswerDialog.tsx';
import { type AnswerProps, useTyped } from './store.ts';

export function FormAnswer({ request, params, answer }: AnswerProps): ReactElement {
  const schemaText = jsonAt(params, ['requestedSchema']) ?? '{}';
  const [draft, setDraft] = useTyped<ArgumentsDraft>(request.id, () => draftFromJson(elicitationDefaults(schemaText)));
  const content = argumentsOf(schemaText, draft);
  const accept = (): unknown => 'text' in content && answer(jsonObject({ action: '"accept"', content: content.text }));
  const buttons = (
    <>
      <Button onClick={() => answer('{"action":"cancel"}')}>Cancel</Button>
      <Button onClick={() => answer('{"action":"decline"}')}>Decline</Button>
      <Button
        variant="primary"
        disabled={'error' in content}
        title={'error' in content ? content.error : undefined}
        onClick={accept}
      >
        Accept
      </Button>
    </>
  );
  return (
    <AnswerDialog
      title={`${request.serverName} asks for input`}
      message={asString(tryParseJson(jsonAt(params, ['message']) ?? ''))}
      buttons={buttons}
      onSubmit={accept}
    >
      <div className="flex min-h-48 shrink-0 flex-col">
        <ArgumentsEditor
          schemaText={schemaText}
          draft={draft}
          onChange={setDraft}
          extraTabs={[
            {
              id: 'request',
              label: 'Request',
              content: <CodeView label="Request" language="json" text={prettyJson(params)} />,
            },
          ]}
        />
      </div>
    </AnswerDialog>
  );
}
