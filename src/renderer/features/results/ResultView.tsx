import { Copy, Download } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import type { CallRecord } from '#shared/contract/calls.ts';
import type { BodyRef, Outline } from '#shared/contract/results.ts';
import { formatBytes, formatDuration, plural } from '#shared/format.ts';
import type { Problem } from '#shared/problem.ts';
import type { Outcome } from '#shared/reply.ts';
import { api } from '#renderer/app/api.ts';
import { CommandButton, CommandIcon } from '#renderer/app/CommandButton.tsx';
import { Slot } from '#renderer/app/Slot.tsx';
import { useCommand } from '#renderer/app/use-command.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { type Tone, TONE_TEXT } from '#renderer/ui/Badge.tsx';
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

const NO_CONTENT = {
  code: 'no-content',
  message: 'The result has no content, so a model would read nothing.',
  fix: 'Return a text block, even if it only says that nothing was found.',
};

function faultOf({ problem, outcome, method }: CallRecord, outline: Outline | undefined): Problem | undefined {
  if (problem) return problem;
  if (outcome === 'tool-error') return TOOL_ERROR;
  const isEmpty = outline?.partCount === 0 && !outline.hasStructured;
  return isEmpty && outcome === 'ok' && method === 'tools/call' ? NO_CONTENT : undefined;
}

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
  useCommand({ id: 'find-in-response', title: 'Find in the response', run: () => findBox.current?.select() });
  // Not the command's own key, which would take Ctrl-F from an editor that has the focus.
  useEffect(() => {
    function onKeyDown({ key, ctrlKey, metaKey, defaultPrevented }: KeyboardEvent): void {
      if (key === 'f' && (ctrlKey || metaKey) && !defaultPrevented) findBox.current?.select();
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  function pick(id: Tab): void {
    pickedTabs.set(subject, id);
    setPicked(id);
  }
  const tools = (
    <div className="flex flex-1 items-center gap-1">
      {tab === 'frame' && (
        <CommandButton
          id="exact-response"
          title={isExact ? 'Show the response indented' : "Show the response's exact bytes"}
          variant="chip"
          aria-label="Exact response"
          aria-pressed={isExact}
          run={() => setExact(!isExact)}
        >
          Exact
        </CommandButton>
      )}
      <FindBar ref={findBox} label="Find in response" finder={finder} />
      <CommandIcon
        id="copy-response"
        icon={Copy}
        label="Copy response"
        title="Copy the response"
        run={() => copyBody(exported)}
      />
      <CommandIcon
        id="save-response"
        icon={Download}
        label="Download response"
        title="Download the response"
        run={() => saveBody(exported)}
      />
    </div>
  );
  return (
    <Tabs
      label="Result views"
      tabs={tabs.map((id) => ({ id, label: TAB_TITLES[id], command: `Show the response: ${TAB_TITLES[id]}` }))}
      value={tab}
      onChange={pick}
      aside={tools}
    >
      {call.method === 'tools/call' && <OutputCheck callId={call.id} />}
      {tab === 'content' && !finder.search ? (
        <div className="-mr-3 flex min-h-0 flex-1 flex-col gap-3 overflow-y-scroll pr-0.5">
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
    outline?.tokens && `≈${plural(outline.tokens, 'token')}`,
  ];
  const summary = facts.filter(Boolean).join(' · ');
  const fault = problem ?? faultOf(call, outline);
  return (
    <>
      <div className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 px-4 py-1">
        <h3 className="font-semibold">Response</h3>
        <span className={TONE_TEXT[tone]}>{title}</span>
        <span title={summary} className="min-w-24 flex-1 truncate text-sm text-muted">
          {summary}
        </span>
        <Slot name="responseActions" call={call} />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-4 pb-2">
        {fault && (
          <ProblemView problem={fault} foldDetails={hasReply} tone={tone === 'bad' || problem ? 'bad' : 'warn'} />
        )}
        {outline && (
          <div className="flex min-h-32 flex-1 flex-col">
            <ReplyTabs key={call.id} call={call} outline={outline} />
          </div>
        )}
      </div>
    </>
  );
}
