import { useMemo } from 'react';
import type { SavedRequest } from '#shared/collections/model.ts';
import { asSaved, asTyped } from '#shared/collections/typed.ts';
import type { CollectionContents } from '#shared/contract/collections.ts';
import { prettyJson } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { setDraft, useDraft } from '#renderer/app/drafts.ts';

export interface RequestDraft {
  /** As it stands in the editor. */
  request: SavedRequest | undefined;
  isEdited: boolean;
  /** Null discards the edits. */
  change: (request: SavedRequest | null) => void;
  /** Writes any edits, and gives the collection as it is then. */
  save: () => Promise<CollectionContents>;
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
  return {
    request: draft ?? typed,
    isEdited: Boolean(draft),
    change: (request) => setDraft(key, request),
    async save() {
      if (!draft) return contents;
      const argumentsText = draft.kind === 'resource' ? undefined : draft.argumentsText;
      await api.collections.put({
        path,
        revision: contents.revision,
        index,
        request: { ...draft, argumentsText, expect: draft.expect.map(asSaved) },
      });
      setDraft(key, null);
      return api.collections.get(path);
    },
  };
}
