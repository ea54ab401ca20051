import { create } from 'zustand';
import type { CallRecord } from '#shared/contract/calls.ts';

interface History {
  text: string;
  selected?: CallRecord;
  /** The call that others are compared with. */
  baseline?: CallRecord;
}

export const useHistory = create<History>(() => ({ text: '' }));

/** The time of day, with the date unless that is today. */
export function whenOf(time: number): string {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString() ? date.toLocaleTimeString() : date.toLocaleString();
}
