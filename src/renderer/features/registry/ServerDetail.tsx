import { type ReactElement, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { CommandButton } from '#renderer/app/CommandButton.tsx';
import { useRequest } from '#renderer/app/use-request.ts';
import { Badge } from '#renderer/ui/Badge.tsx';
import { ExternalLink } from '#renderer/ui/content/ExternalLink.tsx';
import { Field, Select } from '#renderer/ui/Input.tsx';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { LaunchPanel } from './LaunchPanel.tsx';

const BY_HAND = "Follow the server's own instructions, then add it by its command or URL.";

export function ServerDetail({ name }: { name: string }): ReactElement {
  const [attempt, setAttempt] = useState(0);
  const [chosen, setChosen] = useState(0);
  const { value: server, problem, loading } = useRequest([name, attempt], () => api.registry.lookUp(name));
  if (problem && !loading) {
    return (
      <ProblemView problem={problem} className="m-4">
        <CommandButton id="read-again" title="Try reading the record again" run={() => setAttempt(attempt + 1)}>
          Try again
        </CommandButton>
      </ProblemView>
    );
  }
  if (!server) return <Loading>Reading its record…</Loading>;
  const { title, version, deprecated, description, website, options } = server;
  const option = options[chosen];
  const unavailable = option ? option.unavailable : 'Its record lists no package and no address.';
  return (
    <section aria-label="Registry server" className="min-h-0 flex-1 scroll-pb-44 overflow-auto">
      <div className="flex max-w-3xl flex-col gap-4 p-4 pt-2.5">
        <div className="flex flex-col gap-1 wrap-anywhere">
          <div className="flex items-center gap-2">
            <h2 className="text-lg font-semibold">{title ?? name}</h2>
            <Badge>{version}</Badge>
            {deprecated && <Badge tone="warn">deprecated</Badge>}
          </div>
          {title && <p className="font-mono text-sm text-muted">{name}</p>}
          <p>{description}</p>
          {website && (
            <p className="truncate text-sm">
              <ExternalLink href={website}>{website}</ExternalLink>
            </p>
          )}
        </div>
        {options.length > 1 && (
          <Field label="How to run it">
            <Select value={chosen} onChange={({ target }) => setChosen(Number(target.value))}>
              {options.map(({ kind, source }, index) => (
                <option key={index} value={index}>
                  {kind}: {source}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {unavailable && (
          <ProblemView tone="warn" problem={{ code: 'cannot-launch', message: unavailable, fix: BY_HAND }} />
        )}
        {option && !unavailable && <LaunchPanel key={chosen} name={name} index={chosen} option={option} />}
      </div>
    </section>
  );
}
