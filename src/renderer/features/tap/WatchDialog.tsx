import { type ReactElement, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { showNote } from '#renderer/app/toasts.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { FormDialog } from '#renderer/ui/FormDialog.tsx';
import { DiffView } from '#renderer/features/configs/DiffView.tsx';
import { shortPath } from '#renderer/features/servers/store.ts';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { showRecording } from './store.ts';

export default function WatchDialog({
  serverId,
  watch,
  onClose,
}: {
  serverId: string;
  watch: boolean;
  onClose: () => void;
}): ReactElement {
  const [refusals, setRefusals] = useState(0);
  const { value: change, problem, loading } = useRequest([refusals], () => api.tap.planWatch({ serverId, watch }));
  async function apply(): Promise<void> {
    await api.tap.applyWatch(serverId).catch((error: unknown) => {
      // The file may have changed, so the difference is worked out afresh.
      setRefusals(refusals + 1);
      throw error;
    });
    showNote('Written. Now restart the server in its client');
    if (watch) showRecording();
  }
  return (
    <FormDialog
      title={watch ? 'Watch this client' : 'Stop watching'}
      action="Write to file"
      wide
      disabled={!change || loading}
      onSubmit={apply}
      onClose={onClose}
    >
      {problem && <ProblemView problem={problem} />}
      {!change && !problem && <Loading>Working out the change…</Loading>}
      {change && (
        <>
          <p className="wrap-anywhere">
            {watch
              ? 'The client will start this server through Sonde’s tap, which records the traffic even while Sonde is closed. '
              : 'The client will start this server directly again. '}
            Sonde backs up <span className="font-mono text-sm">{shortPath(change.file)}</span> and changes only this
            entry.
          </p>
          <DiffView diff={change.diff} />
        </>
      )}
    </FormDialog>
  );
}
