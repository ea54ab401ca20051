import type { ReactNode } from 'react';
import type { ProbeReport } from '#shared/doctor/report.ts';
import { api } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { runProbe, useHealth, useReport } from './store.ts';

/** Shows a server's latest report through `children`, or why there is none. */
export function WithReport({
  server,
  state,
  children,
}: ServerProps & { children: (report: ProbeReport) => ReactNode }): ReactNode {
  const { isProbing } = useHealth(server.id);
  const { value: report, problem, loading } = useReport(server.id);
  if (problem) return <ProblemView problem={problem} className="m-4" />;
  if (report) return children(report);
  if (isProbing) {
    return (
      <Loading>
        Probing… <Button onClick={() => api.doctor.cancel(server.id)}>Cancel probe</Button>
      </Loading>
    );
  }
  if (state.status === 'connecting' || state.status === 'connected') return <Loading>Checking…</Loading>;
  return (
    !loading && (
      <EmptyState
        title="Not checked yet"
        hint="Connect for the checks that send nothing extra. A full probe starts the server, tries it out and ends it; it calls no tool."
      >
        <Button onClick={() => runProbe(server.id)}>Run full probe</Button>
      </EmptyState>
    )
  );
}
