import { Ellipsis } from 'lucide-react';
import type { ReactElement } from 'react';
import { type RequestResult, runSourceId, type SavedRequest } from '#shared/collections/model.ts';
import type { CollectionContents } from '#shared/contract/collections.ts';
import { api } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { showTraffic } from '#renderer/features/traffic/store.ts';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { CommandMenu } from '#renderer/app/CommandMenu.tsx';
import { RequestEditor } from './RequestEditor.tsx';
import { RequestOutcome } from './RequestOutcome.tsx';
import { runCollection } from './run.tsx';
import { useSelection } from './store.ts';
import type { RequestDraft } from './use-request-draft.ts';

interface Props {
  path: string;
  contents: CollectionContents;
  index: number;
  request: SavedRequest;
  draft: RequestDraft;
  result: RequestResult | undefined;
}

const TABS = [
  { id: 'request', label: 'Request', command: 'Show the request' },
  { id: 'result', label: 'Result', command: 'Show the result' },
] as const;

export function RequestPane({ path, contents, index, request, draft, result }: Props): ReactElement {
  const tab = useSelection((selection) => selection.tab);
  const run = (): Promise<void> => draft.save((saved) => runCollection(path, saved, index));
  const save = (): Promise<void> => draft.save();
  useCommand({ id: 'save-request', title: 'Save this request', key: 's', run: save });

  async function move(step: 1 | -1): Promise<void> {
    await api.collections.swapWithNext({ path, revision: contents.revision, index: Math.min(index, index + step) });
    useSelection.setState({ index: index + step });
  }

  async function duplicate({ revision, requests }: CollectionContents): Promise<void> {
    const original = requests[index] ?? request;
    await api.collections.put({
      path,
      revision,
      index: requests.length,
      request: { ...original, name: `${original.name} copy` },
    });
    useSelection.setState({ index: requests.length, tab: 'request' });
  }

  async function remove(): Promise<void> {
    if (await confirm('Delete this request?', `${request.name} is taken out of the collection’s file.`, 'Delete'))
      await api.collections.remove({ path, revision: contents.revision, index });
  }

  const aside = (
    <div className="flex items-center gap-1.5">
      {draft.isEdited && (
        <>
          <CommandButton
            id="discard-request"
            title="Discard the edits to this request"
            variant="link"
            run={() => draft.change(null)}
          >
            Discard
          </CommandButton>
          <Button onClick={save}>Save</Button>
        </>
      )}
      <CommandButton id="run-request" title="Run this request" run={run} />
      <CommandMenu
        commands={[
          {
            id: 'request-traffic',
            title: 'Show the traffic of runs',
            run: () => showTraffic({ scope: runSourceId(path, request.server), query: '' }),
          },
          { id: 'request-duplicate', startsGroup: true, title: 'Duplicate request', run: () => draft.save(duplicate) },
          ...(index > 0 ? [{ id: 'request-up', title: 'Move request up', run: () => move(-1) }] : []),
          ...(contents.requests[index + 1]
            ? [{ id: 'request-down', title: 'Move request down', run: () => move(1) }]
            : []),
          { id: 'request-delete', startsGroup: true, title: 'Delete request…', run: remove },
        ]}
      >
        <IconButton icon={Ellipsis} label="More request actions" />
      </CommandMenu>
    </div>
  );
  return (
    <Tabs
      label="Request"
      variant="line"
      tabs={[...TABS]}
      value={tab}
      onChange={(id) => useSelection.setState({ tab: id })}
      aside={aside}
    >
      {draft.problem && <ProblemView problem={draft.problem} className="mx-4 mt-3" />}
      {tab === 'request' ? (
        <RequestEditor request={request} servers={contents.servers} onChange={draft.change} />
      ) : (
        <RequestOutcome key={index} result={result} />
      )}
    </Tabs>
  );
}
