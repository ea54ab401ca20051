import { Copy, Download } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import type { BodyRef, Outline } from '#shared/contract/results.ts';
import { formatBytes, formatCount, formatDuration } from '#shared/format.ts';
import type { Outcome } from '#shared/reply.ts';
import { api } from '#renderer/app/api.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { type Tone, TONE_TEXT } from '#renderer/ui/Badge.tsx';
import { Button, IconButton } from '#renderer/ui/Button.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';
import { Tabs } from '#renderer/ui/Tabs.tsx';
import { copyBody, saveBody } from './body-actions.ts';
import { BodyView } from './BodyView.tsx';
import { FindBar, useFinder } from './FindBar.tsx';
import { PartList } from './PartList.tsx';
import { OutputCheck } from './SchemaCheck.tsx';

const OUTCOMES: Record<Outcome, { title: string; tone: Tone }> = {
  ok: { title: 'OK', tone: 'ok' },
  'tool-error': { title: 'Tool error', tone: 'warn' },
  'protocol-error': { title: 'Protocol error', tone: 'bad' },
  broken: { title: 'Broken reply', tone: 'bad' },
  failed: { title: 'Failed', tone: 'bad' },
  cancelled: { title: 'Cancelled', tone: 'muted' },
};

const TOOL_ERROR = {
  code: 'tool-error',
  message: 'The tool ran and reported an error. A model would read it as the result.',
  fix: '',
};

type Tab = Exclude<BodyRef['which'], number>;
const TAB_TITLES: Record<Tab, string> = { content: 'Content', structured: 'Structured', frame: 'Raw' };

/** The tab last picked for each tool, so that running it again shows the same view. */
const pickedTabs = new Map<string, Tab>();

function ReplyTabs({ call, outline }: { call: CallRecord; outline: Outline }): ReactElement {
  const subject = `${call.serverId} ${call.subject}`;
  const [picked, setPicked] = useState(pickedTabs.get(subject));
  const [isExact, setExact] = useState(false);
  const finder = useFinder();
  const findBox = useRef<HTMLInputElement>(null);

  const offered = { content: outline.partCount > 0, structured: outline.hasStructured, frame: true };
  const tabs = (Object.keys(TAB_TITLES) as Tab[]).filter((id) => offered[id]);
  const tab = picked && offered[picked] ? picked : (tabs[0] ?? 'frame');
  const source = { callId: call.id };
  const shown: BodyRef = { source, which: tab, pretty: tab !== 'frame' || !isExact };
  // What leaves Sonde is as it was received. A result of images alone has no text, so it leaves as its frame.
  const which = tab === 'content' && outline.tokens === 0 ? 'frame' : tab;
  const exported: BodyRef = { source, which, pretty: tab === 'structured' };
  const [copy, save] = [(): Promise<void> => copyBody(exported), (): Promise<void> => saveBody(exported)];
  useCommand({ id: 'find-in-response', title: 'Find in the response', run: () => findBox.current?.select() });
  // Not the command's own key, which would take Ctrl-F from an editor that has the focus.
  useEffect(() => {
    function onKeyDown({ key, ctrlKey, metaKey, defaultPrevented }: KeyboardEvent): void {
      if (key === 'f' && (ctrlKey || metaKey) && !defaultPrevented) findBox.current?.select();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);
  useCommand({ id: 'copy-response', title: 'Copy the response', run: copy });
  useCommand({ id: 'save-response', title: 'Download the response', run: save });

  function pick(id: Tab): void {
    pickedTabs.set(subject, id);
    setPicked(id);
  }
  const tools = (
    <div className="flex flex-1 items-center gap-1">
      {tab === 'frame' && (
        <Button variant="chip" aria-label="Exact response" aria-pressed={isExact} onClick={() => setExact(!isExact)}>
          Exact
        </Button>
      )}
      <FindBar ref={findBox} label="Find in response" finder={finder} />
      <IconButton icon={Copy} label="Copy response" onClick={copy} />
      <IconButton icon={Download} label="Download response" onClick={save} />
    </div>
  );
  return (
    <Tabs
      label="Result views"
      tabs={tabs.map((id) => ({ id, label: TAB_TITLES[id] }))}
      value={tab}
      onChange={pick}
      aside={tools}
    >
      {call.method === 'tools/call' && <OutputCheck callId={call.id} />}
      {tab === 'content' && !finder.search ? (
        <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto">
          <PartList source={source} outline={outline} />
        </div>
      ) : (
        <BodyView label={`${TAB_TITLES[tab]} text`} body={shown} search={finder.search} />
      )}
    </Tabs>
  );
}

/** The header and body of the Response region, for a finished call. Give each call a `key` of its own. */
export function ResultView({ call }: { call: CallRecord }): ReactElement {
  const hasReply = call.outcome !== 'failed' && call.outcome !== 'cancelled';
  const { value: outline, problem } = useRequest([call.id], async () =>
    hasReply ? api.results.outline({ source: { callId: call.id }, from: 0 }) : undefined,
  );
  const { title, tone } = OUTCOMES[call.outcome];
  const facts = [
    formatDuration(call.latencyMs),
    hasReply && formatBytes(call.size),
    outline?.tokens && `≈${formatCount(outline.tokens)} tokens`,
  ];
  const fault = problem ?? call.problem ?? (call.outcome === 'tool-error' ? TOOL_ERROR : undefined);
  return (
    <>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 px-4 py-1">
        <h3 className="font-semibold">Response</h3>
        <span className={TONE_TEXT[tone]}>{title}</span>
        <span className="flex-1 whitespace-nowrap text-muted">{facts.filter(Boolean).join(' · ')}</span>
        <Slot name="responseActions" call={call} />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-4 pb-2">
        {fault && <ProblemView problem={fault} tone={tone === 'bad' || problem ? 'bad' : 'warn'} />}
        {outline && (
          <div className="flex min-h-32 flex-1 flex-col">
            <ReplyTabs key={call.id} call={call} outline={outline} />
          </div>
        )}
      </div>
    </>
  );
}
