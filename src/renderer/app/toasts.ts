import { create } from 'zustand';
import { type Problem, problemOf } from '#shared/problem.ts';
import { api } from './api.ts';

export type Toast = { id: number } & ({ text: string } | { problem: Problem });

const NOTE_MS = 2500;
const MAX_TOASTS = 4;
let lastId = 0;

export const useToasts = create<Toast[]>(() => []);

export function dismissToast(id: number): void {
  useToasts.setState((toasts) => toasts.filter((toast) => toast.id !== id), true);
}

function add(content: { text: string } | { problem: Problem }): number {
  const id = ++lastId;
  const isRepeat = (toast: Toast): boolean => JSON.stringify({ id, ...content }) === JSON.stringify({ ...toast, id });
  useToasts.setState(
    (toasts) => [...toasts.filter((toast) => !isRepeat(toast)), { id, ...content }].slice(-MAX_TOASTS),
    true,
  );
  return id;
}

/** A short confirmation that fades by itself. */
export function showNote(text: string): void {
  const id = add({ text });
  setTimeout(() => dismissToast(id), NOTE_MS);
}

/** Stays until it is dismissed. */
export function showProblem(problem: Problem): void {
  add({ problem });
}

export function showError(error: unknown): void {
  // Monaco rejects with this name whenever it abandons work.
  if (!(error instanceof Error && error.name === 'Canceled')) showProblem(problemOf(error));
}

export async function copyText(text: string): Promise<void> {
  await api.app.copy(text);
  showNote('Copied');
}
