import clsx from 'clsx';
import { Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '#shared/format.ts';
import { api } from '#renderer/app/api.ts';
import { InPalette } from '#renderer/app/CommandButton.tsx';
import type { Command, Feature, ServerProps, SlotProps } from '#renderer/app/feature.ts';
import { lazyView } from '#renderer/ui/lazy-view.tsx';
import { showServer } from '#renderer/app/navigation.ts';
import { Badge, TONE_TEXT } from '#renderer/ui/Badge.tsx';
import { IconButton } from '#renderer/ui/Button.tsx';
import { followHealth, healthOf, runProbe, saveReport, scoreTone, showFindings, useHealth } from './store.ts';

const HealthTab = lazyView(() => import('./HealthTab.tsx'));

function Score({ server, className }: ServerProps & { className?: string }): ReactNode {
  const { score } = useHealth(server.id);
  return (
    score !== undefined && (
      <span title="Health score" className={clsx(TONE_TEXT[scoreTone(score)], className)}>
        {score}
      </span>
    )
  );
}

function FindingsBadge({ serverId, tool }: SlotProps['toolBadge']): ReactNode {
  const flag = useHealth(serverId).flags?.get(tool);
  return flag && <Badge tone={flag.verdict === 'error' ? 'bad' : 'warn'}>{plural(flag.findings, 'finding')}</Badge>;
}

function FindingsLink({ server, method, subject }: SlotProps['requestActions']): ReactNode {
  const flag = useHealth(server.id).flags?.get(subject);
  if (!flag || method !== 'tools/call') return null;
  const show = (): void => showFindings(server.id, subject);
  return (
    <>
      <IconButton icon={Stethoscope} label={`Show ${plural(flag.findings, 'finding')}`} onClick={show} />
      <InPalette id="tool-findings" title="Show this tool's findings" detail={subject} run={show} />
    </>
  );
}

function serverCommands({ server: { id } }: ServerProps): Command[] {
  const probe = (): Promise<void> => {
    showServer(id, 'health');
    return runProbe(id);
  };
  const { isProbing, score } = healthOf(id);
  return [
    isProbing
      ? { id: 'cancel-probe', title: 'Cancel probe', run: () => api.doctor.cancel(id) }
      : { id: 'probe', title: 'Run full probe', run: probe },
    ...(score === undefined ? [] : [{ id: 'save-report', title: 'Save health report…', run: () => saveReport(id) }]),
  ];
}

export const feature: Feature = {
  start: followHealth,
  serverTabs: [
    {
      id: 'health',
      title: 'Health',
      order: 50,
      View: HealthTab,
      Badge: (props) => <Score {...props} className="font-semibold" />,
    },
  ],
  serverCommands,
  slots: {
    serverBadge: (props) => props.state.status === 'connected' && <Score {...props} className="text-sm" />,
    toolBadge: FindingsBadge,
    requestActions: FindingsLink,
  },
};
