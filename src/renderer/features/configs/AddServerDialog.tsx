import { type KeyboardEvent, type ReactElement, useState } from 'react';
import type { Pasted } from '#shared/contract/configs.ts';
import { type ServerSpec, serverSpec } from '#shared/server.ts';
import { api } from '#renderer/app/api.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { LaunchText } from '#renderer/features/servers/LaunchLine.tsx';
import { ServerForm } from '#renderer/features/servers/ServerForm.tsx';
import { trimmed } from '#renderer/features/servers/ServerSettings.tsx';
import { Badge } from '#renderer/ui/Badge.tsx';
import { Button } from '#renderer/ui/Button.tsx';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { Field, Input, TextArea } from '#renderer/ui/Input.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { ConfigWarnings } from './Remarks.tsx';
import { useAddText } from './store.ts';
import { useStoredText } from './use-stored-text.ts';

const SHOWN_SERVERS = 50;
const EXAMPLES = 'npx -y @modelcontextprotocol/server-memory\nhttps://example.com/mcp\n{ "mcpServers": { … } }';
const HINT = "Any client's config or part of one, a command line, an “mcp add” line, a URL or an install link.";

interface FoundProps {
  pasted: Pasted;
  names: Record<number, string>;
  onRename: (index: number, name: string) => void;
}

function FoundServers({ pasted: { file, servers, problems }, names, onRename }: FoundProps): ReactElement {
  return (
    <>
      {problems.slice(0, SHOWN_SERVERS).map((problem, index) => (
        <ProblemView key={index} problem={problem} tone="warn" />
      ))}
      <ul aria-label="Servers to add" className="flex flex-col gap-2 empty:hidden">
        {servers.slice(0, SHOWN_SERVERS).map(({ spec, checks }, index) => (
          <li key={index} className="flex flex-col gap-1.5 rounded-md border p-2">
            <div className="flex items-center gap-2">
              <Input
                aria-label={`Name of server ${index + 1}`}
                className="flex-1"
                readOnly={Boolean(file)}
                value={names[index] ?? spec.name}
                onChange={({ target }) => onRename(index, target.value)}
              />
              <Badge>{spec.transport}</Badge>
            </div>
            <p className="font-mono text-sm wrap-anywhere text-muted">
              <LaunchText spec={spec} />
            </p>
            <ConfigWarnings checks={checks} />
          </li>
        ))}
      </ul>
      {servers.length > SHOWN_SERVERS && <p className="text-muted">And {servers.length - SHOWN_SERVERS} more.</p>}
      {servers.length + problems.length === 0 && <p className="text-muted">This config has no servers.</p>}
    </>
  );
}

/** Enter adds what is on one line. In a config it breaks the line, unless Ctrl or Cmd is held. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const { value, form } = event.currentTarget;
  const isOneLine = !/\n|^\s*[{["]|[\\:]$/.test(value.trim()) && !event.shiftKey;
  if (event.key !== 'Enter' || event.nativeEvent.isComposing || !(isOneLine || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  if (value.trim()) form?.requestSubmit();
}

export default function AddServerDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { text = '' } = useAddText();
  const [isEdited, setEdited] = useState(false);
  const [names, setNames] = useState<Record<number, string>>({});
  /** Set while the server is edited field by field. */
  const [fields, setFields] = useState<ServerSpec>();
  const {
    value: pasted,
    problem,
    loading,
  } = useRequest([text], async () => (text.trim() ? api.configs.readPasted(text) : undefined));
  useStoredText(isEdited, loading ? undefined : pasted);
  const renamed = ({ servers }: Pasted): ServerSpec[] =>
    servers.map(({ spec }, index) => ({ ...spec, name: names[index]?.trim() || spec.name }));

  async function addedIds(): Promise<string[]> {
    if (fields) return api.servers.add([trimmed(fields)]);
    // Read again, since the preview may be a keystroke behind.
    const latest = await api.configs.readPasted(text);
    return latest.file ? api.servers.importFile(latest.file) : api.servers.add(renamed(latest));
  }

  async function add(): Promise<void> {
    const [first] = await addedIds();
    useAddText.setState({ text: '' });
    if (first) showServer(first);
  }

  const count = fields ? 1 : (pasted?.servers.length ?? 0);
  const switchMode = (): void =>
    setFields(fields ? undefined : ((pasted && renamed(pasted)[0]) ?? serverSpec({ name: '' })));
  return (
    <FormDialog
      title="Add server"
      action={count > 1 ? `Add ${count} servers` : 'Add'}
      disabled={count === 0}
      aside={
        count <= 1 && (
          <Button variant="link" onClick={switchMode}>
            {fields ? 'Back to the text' : 'Edit as fields'}
          </Button>
        )
      }
      onSubmit={add}
      onClose={onClose}
    >
      {fields ? (
        <ServerForm spec={fields} onChange={setFields} />
      ) : (
        <Field label="Config, command line or URL" hint={HINT}>
          <TextArea
            className="max-h-44! min-h-20 font-mono text-sm"
            placeholder={EXAMPLES}
            value={text}
            onKeyDown={submitOnEnter}
            onChange={({ target }) => {
              useAddText.setState({ text: target.value });
              setEdited(true);
              setNames({});
            }}
          />
        </Field>
      )}
      {!fields && problem && <ProblemView problem={problem} />}
      {!fields && pasted && (
        <FoundServers pasted={pasted} names={names} onRename={(index, name) => setNames({ ...names, [index]: name })} />
      )}
    </FormDialog>
  );
}
