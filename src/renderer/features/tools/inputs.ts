import { isObject } from '#shared/catalog.ts';
import type { CallRecord } from '#shared/contract/calls.ts';
import { type ArgumentsDraft, argumentsOf, draftFromJson } from '#shared/form/arguments.ts';
import { jsonAt, jsonObject, tryParseJson } from '#shared/json-text.ts';
import { InputError } from '#shared/problem.ts';
import { loadDraft, setDraft } from '#renderer/app/drafts.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { useRuns } from '#renderer/features/calls/store.ts';
import { activateTab, addTab, type CallTab, keepTab, tabShowing } from './tabs.ts';

/** What the user has typed for one call. */
export interface Inputs {
  draft?: ArgumentsDraft;
  /** JSON text. */
  meta?: string;
}

const refusal = (message: string): InputError =>
  new InputError({ code: 'invalid-input', message, fix: 'Nothing was sent. Correct it, and run again.' });

/** The params of `tools/call`. Throws while the inputs are not JSON. */
export function paramsOf(tool: string, schemaText: string, { draft, meta }: Inputs): string {
  const args = argumentsOf(schemaText, draft);
  if ('error' in args) throw refusal(args.error);
  const metaText = meta?.trim() || undefined;
  if (metaText && !isObject(tryParseJson(metaText))) throw refusal('_meta is not a JSON object.');
  return jsonObject({ name: JSON.stringify(tool), arguments: args.text, _meta: metaText });
}

export async function duplicateTab(serverId: string, tab: CallTab): Promise<void> {
  keepTab(serverId, tab);
  const inputs = await loadDraft<Inputs>(tab.key);
  setDraft(addTab(serverId, tab.tool, 'copy').key, inputs ?? {});
}

/** Opens a past call in a tab of its own, with its arguments and its result. */
export function openToolCall(call: CallRecord, params: string): void {
  const { serverId, subject } = call;
  showServer(serverId, 'tools');
  const showing = tabShowing(serverId, call.id);
  if (showing) return activateTab(serverId, showing.key);
  const { key } = addTab(serverId, subject, 'copy');
  setDraft(
    key,
    { draft: draftFromJson(jsonAt(params, ['arguments']) ?? '{}'), meta: jsonAt(params, ['_meta']) },
    () => params,
  );
  useRuns.setState({ [key]: { status: 'done', call } });
}
