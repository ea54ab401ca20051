import type { CatalogList } from '#shared/catalog.ts';
import type { Problem } from '#shared/problem.ts';
import { METHOD_NOT_FOUND } from '#shared/rpc-errors.ts';

export const isMissingMethod = ({ code, message }: Problem): boolean =>
  code === 'rpc-error' && message.includes(`error ${METHOD_NOT_FOUND}:`);

/** Whether a list failed in a way that may have kept entries from view. */
export const hidesEntries = ({ problem }: CatalogList): boolean => problem !== undefined && !isMissingMethod(problem);
