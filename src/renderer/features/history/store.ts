import { create } from 'zustand';
import type { CallRecord } from '#shared/contract/calls.ts';

interface History {
  text: string;
  selected?: CallRecord;
  /** The call that others are compared with. */
  baseline?: CallRecord;
}

export const useHistory = create<History>(() => ({ text: '' }));
