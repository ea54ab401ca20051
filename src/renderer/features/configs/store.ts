import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** What stands in Add server. It may hold secrets, so it stays in memory. */
export const useAddText = create(() => ({ text: '' }));

export const useLastClient = create<{ client: string }>()(
  persist(() => ({ client: 'cursor' }), { name: 'export-client' }),
);
