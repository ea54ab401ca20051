import type { ReactElement } from 'react';
import type { CollectionContents, Consent } from '#shared/contract/collections.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import { confirm } from '#renderer/app/dialogs.tsx';
import { type RunState, useCollectionRuns, useSelection } from './store.ts';

function ConsentText({ servers, reads }: Consent): ReactElement {
  return (
    <>
      <p>It comes from elsewhere, or has changed since you last ran it. Running it starts or connects to:</p>
      {servers.map(({ name, lines }) => (
        <div key={name}>
          <p className="font-medium wrap-anywhere">{name}</p>
          <pre className="mt-1 rounded-md border bg-field p-2 font-mono text-sm wrap-anywhere whitespace-pre-wrap">
            {lines.map((line) => showInvisible(line)).join('\n')}
          </pre>
        </div>
      ))}
      {reads.length > 0 && (
        <p className="wrap-anywhere">
          It fills in, from your variables and secrets where you have them:{' '}
          <span className="font-mono text-sm">{reads.join(', ')}</span>
        </p>
      )}
    </>
  );
}

/** Runs all requests, or only one, asking first where the user has not agreed to this collection. */
export async function runCollection(
  path: string,
  { revision, requests }: CollectionContents,
  only?: number,
): Promise<void> {
  const earlier = useCollectionRuns.getState()[path];
  if (earlier?.isRunning) return;
  let run: RunState = {
    isRunning: true,
    total: only === undefined ? requests.length : 1,
    latest: [],
    results: only === undefined ? {} : { ...earlier?.results, [only]: undefined },
  };
  const update = (changes: Partial<RunState>): void =>
    useCollectionRuns.setState({ [path]: (run = { ...run, ...changes }) });
  const stopListening = onEvent('collections.results', (event) => {
    if (event.path !== path) return;
    const added = event.results.map((result) => [
      result.index,
      { result, request: JSON.stringify(requests[result.index]) },
    ]);
    update({ latest: [...run.latest, ...event.results], results: { ...run.results, ...Object.fromEntries(added) } });
  });
  update({});
  try {
    const request = { path, revision, only: only === undefined ? undefined : [only] };
    const consent = await api.collections.run(request);
    if (consent && (await confirm('Run this collection?', <ConsentText {...consent} />, 'Start and run')))
      await api.collections.run({ ...request, consent: consent.token });
  } finally {
    stopListening();
    if (run.latest.length > 0) update({ isRunning: false });
    else useCollectionRuns.setState({ [path]: earlier });
  }
  const index = only ?? run.latest.find(({ passed }) => !passed)?.index;
  if (run.latest.length > 0 && useSelection.getState().path === path)
    useSelection.setState({ tab: 'result', ...(index !== undefined && { index }) });
}
