import clsx from 'clsx';
import type { ReactElement } from 'react';
import { joinCommandLine } from '#shared/config/command-line.ts';
import type { ServerSpec } from '#shared/server.ts';

const SHELL = navigator.userAgent.includes('Windows') ? 'cmd' : 'posix';

/** All that Connect would run. Variables are named too, since one such as NODE_OPTIONS can run code. */
export function LaunchText({ spec }: { spec: ServerSpec }): ReactElement {
  const variables = Object.keys(spec.env);
  return (
    <>
      {spec.transport === 'stdio' ? joinCommandLine([spec.command ?? '', ...spec.args], SHELL) : spec.url}
      {variables.length > 0 && <span className="font-sans">{`  with ${variables.join(', ')}`}</span>}
    </>
  );
}

/** Once the server runs, one line is shown, and a click shows the rest. */
export function LaunchLine({ spec, isStarted }: { spec: ServerSpec; isStarted?: boolean }): ReactElement {
  return (
    <p
      tabIndex={0}
      className={clsx(
        'mx-4 -mt-1 max-h-[30vh] shrink-0 font-mono text-sm whitespace-pre-wrap wrap-anywhere text-muted',
        isStarted ? 'line-clamp-1 focus:line-clamp-none focus:overflow-y-auto' : 'overflow-y-auto',
      )}
    >
      <LaunchText spec={spec} />
    </p>
  );
}
