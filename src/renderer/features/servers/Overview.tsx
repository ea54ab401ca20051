import { Fragment, type ReactElement, type ReactNode } from 'react';
import type { ServerProps } from '#renderer/app/feature.ts';
import { Slot } from '#renderer/app/Slot.tsx';
import { Markdown } from '#renderer/ui/content/Markdown.tsx';
import { NotConnected } from './NotConnected.tsx';

function Facts({ title, facts }: { title: string; facts: [string, ReactNode][] }): ReactElement {
  return (
    <section className="min-w-0">
      <h3 className="mb-1.5 font-semibold">{title}</h3>
      <dl className="grid grid-cols-[minmax(110px,max-content)_1fr] gap-x-4 gap-y-1">
        {facts.map(([name, value]) => (
          <Fragment key={name}>
            <dt className="max-w-64 wrap-anywhere text-muted">{name}</dt>
            <dd className="font-mono text-sm leading-5 wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

export function Overview(props: ServerProps): ReactElement {
  const { identity, launch } = props.state;
  if (!identity && !launch) return <NotConnected state={props.state} what="what it says about itself" />;
  const capabilities = Object.entries(identity?.capabilities ?? {}).map(([name, value]): [string, string] => {
    const text = JSON.stringify(value);
    return [name, text === '{}' ? 'yes' : text];
  });
  return (
    <div tabIndex={0} className="grid grid-cols-2 content-start gap-x-8 gap-y-5 overflow-auto p-4">
      {identity && (
        <>
          <Facts
            title="Identity"
            facts={[
              [
                'Name',
                identity.title && identity.title !== identity.name
                  ? `${identity.title} (${identity.name})`
                  : identity.name || 'not given',
              ],
              ['Version', identity.version || 'not given'],
              ['Revision', identity.protocolVersion],
              ['Handshake', identity.era === 'modern' ? 'server/discover' : 'initialize'],
            ]}
          />
          <Facts title="Capabilities" facts={capabilities.length > 0 ? capabilities : [['None declared', '']]} />
        </>
      )}
      <Slot name="overview" {...props} />
      {identity?.instructions && (
        <section className="col-span-2">
          <h3 className="mb-1.5 font-semibold">Instructions</h3>
          <Markdown text={identity.instructions} />
        </section>
      )}
      {launch && (
        <div className="col-span-2">
          <Facts title="Started with" facts={[['Working folder', launch.cwd], ...Object.entries(launch.env)]} />
        </div>
      )}
    </div>
  );
}
