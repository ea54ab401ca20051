import { useMemo, useState } from 'react';
import type { SavedRequest } from '#shared/collections/model.ts';
import { asSaved, asTyped } from '#shared/collections/typed.ts';
import type { CollectionContents } from '#shared/contract/collections.ts';
import { prettyJson } from '#shared/json-text.ts';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api } from '#renderer/app/api.ts';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';
import { useSelection } from './store.ts';

export interface RequestDraft {
  /** As it stands in the editor. */
  request: SavedRequest | undefined;
  isEdited: boolean;
  /** Null discards the edits. */
  change: (request: SavedRequest | null) => void;
  /** Why the edits could not be saved. */
  problem: Problem | undefined;
  /** Writes any edits, and then hands `next` the collection as it has become. */
  save: (next?: (contents: CollectionContents) => Promise<void>) => Promise<void>;
}

function fingerprint(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** Unsaved edits belong to a request's contents, not its place, so they follow it when the file is reordered. */
export function useRequestDraft(path: string, contents: CollectionContents, index: number): RequestDraft {
  const saved = contents.requests[index];
  const { key, typed } = useMemo(
    () => ({
      key: `collection/${path}/${fingerprint(JSON.stringify(saved ?? null))}`,
      typed: saved && {
        ...saved,
        argumentsText: saved.argumentsText && prettyJson(saved.argumentsText),
        expect: saved.expect.map(asTyped),
      },
    }),
    [path, saved],
  );
  const draft = useDraft<SavedRequest>(key);
  const [refused, setRefused] = useState<{ draft: SavedRequest; problem: Problem }>();
  return {
    request: draft ?? typed,
    isEdited: Boolean(draft),
    problem: refused?.draft === draft ? refused?.problem : undefined,
    change: (request) => setDraft(key, request),
    async save(next) {
      if (!draft) return next?.(contents);
      const argumentsText = draft.kind === 'resource' ? undefined : draft.argumentsText;
      try {
        const request = { ...draft, argumentsText, expect: draft.expect.map(asSaved) };
        await api.collections.put({ path, revision: contents.revision, index, request });
      } catch (error) {
        useSelection.setState({ tab: 'request' });
        return setRefused({ draft, problem: problemOf(error) });
      }
      setDraft(key, null);
      await next?.(await api.collections.get(path));
    },
  };
}
