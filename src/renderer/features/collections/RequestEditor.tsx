import { type ReactElement, useId } from 'react';
import { REQUEST_KINDS, type RequestKind, type SavedRequest } from '#shared/collections/model.ts';
import { Field, Input, Select, TextArea } from '#renderer/ui/Input.tsx';
import { AssertionRows, CaptureRows } from './AssertionRows.tsx';

interface Props {
  request: SavedRequest;
  servers: string[];
  onChange: (request: SavedRequest) => void;
}

export function RequestEditor({ request, servers, onChange }: Props): ReactElement {
  const change = (changes: Partial<SavedRequest>): void => onChange({ ...request, ...changes });
  const serverList = useId();
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-4 py-3">
      <div className="grid grid-cols-2 gap-2">
        <Field label="Name">
          <Input value={request.name} onChange={({ target }) => change({ name: target.value })} />
        </Field>
        <Field label="Server">
          <Input list={serverList} value={request.server} onChange={({ target }) => change({ server: target.value })} />
        </Field>
      </div>
      <datalist id={serverList}>
        {servers.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div className="grid grid-cols-[auto_1fr] gap-2">
        <Field label="Kind">
          <Select value={request.kind} onChange={({ target }) => change({ kind: target.value as RequestKind })}>
            {Object.keys(REQUEST_KINDS).map((kind) => (
              <option key={kind}>{kind}</option>
            ))}
          </Select>
        </Field>
        <Field label={request.kind === 'resource' ? 'URI' : `Name of the ${request.kind}`}>
          <Input
            className="font-mono text-sm"
            value={request.target}
            onChange={({ target }) => change({ target: target.value })}
          />
        </Field>
      </div>
      {request.kind !== 'resource' && (
        <Field label="Arguments">
          <TextArea
            className="min-h-14 font-mono text-sm"
            placeholder='{ "id": "{{name}}" }'
            value={request.argumentsText ?? ''}
            onChange={({ target }) => change({ argumentsText: target.value })}
          />
        </Field>
      )}
      <AssertionRows items={request.expect} onChange={(expect) => change({ expect })} />
      <CaptureRows items={request.capture} onChange={(capture) => change({ capture })} />
    </div>
  );
}
