import { create } from 'zustand';
import type { OpeningProgress, Recording } from '#shared/contract/tap.ts';
import { plural } from '#shared/format.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { showPage } from '#renderer/app/navigation.ts';
import { showNote, showProblem } from '#renderer/app/toasts.ts';

interface Recordings {
  list?: Recording[];
  selectedId?: string;
  opening?: OpeningProgress;
}

export const useRecordings = create<Recordings>(() => ({}));

export async function followRecordings(): Promise<void> {
  const refresh = async (): Promise<void> => useRecordings.setState({ list: await api.tap.recordings() });
  onEvent('tap.recordings', (list) => useRecordings.setState({ list }));
  onEvent('tap.opening', (opening) => useRecordings.setState({ opening }));
  // Clearing Traffic takes recordings with it.
  onEvent('traffic.sources', () => void refresh());
  await refresh();
}

export function showRecording(selectedId?: string): void {
  useRecordings.setState({ selectedId });
  showPage('recordings');
}

export async function openCapture(path: string): Promise<void> {
  showPage('recordings');
  const { ids, frames, damaged, isStopped } = await api.tap
    .openCapture(path)
    .finally(() => useRecordings.setState({ opening: undefined }));
  useRecordings.setState({ selectedId: ids[0] });
  showNote(`${isStopped ? 'Stopped after' : 'Opened'} ${plural(frames, 'frame')}`);
  if (damaged > 0)
    showProblem({
      code: 'damaged-capture',
      message: `${plural(damaged, 'line')} of the capture could not be read.`,
      fix: 'The rest is shown. The file may have been cut short or edited.',
    });
}
