import type { ReactElement } from 'react';
import { ADVERTISED_KINDS, type Advertisement, describeOffer, type SiteReport } from '#shared/discovery/site.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Excerpt } from '#renderer/ui/Excerpt.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';

const MAX_NAMES = 200;
const MAX_SERVERS = 50;

export type Endpoint = Advertisement['endpoints'][number];

function Advertised({
  title,
  servers,
  onAdd,
}: {
  title: string;
  servers: Advertisement[];
  onAdd?: (endpoint: Endpoint) => unknown;
}): ReactElement {
  return (
    <div
      role="group"
      aria-label={title}
      className="flex min-w-0 flex-1 flex-col gap-1 rounded-md border bg-canvas p-2.5 wrap-anywhere"
    >
      <p className="text-sm text-muted">{title}</p>
      {servers.length === 0 && <p>Nothing is shown.</p>}
      {servers.slice(0, MAX_SERVERS).map((server, index) => (
        <div key={index} className="flex flex-col gap-1">
          <p className="font-medium">{[server.name, server.version].filter(Boolean).join(' ')}</p>
          {server.description && (
            <Excerpt lines={3} className="text-muted">
              {server.description}
            </Excerpt>
          )}
          {server.endpoints.map((endpoint, at) => (
            <p key={at} className="flex min-h-7 items-center justify-between gap-2 font-mono text-sm">
              {endpoint.url}
              {onAdd && (
                <Button className="font-sans" onClick={() => onAdd(endpoint)}>
                  Add and connect
                </Button>
              )}
            </p>
          ))}
          {ADVERTISED_KINDS.map(
            (kind) =>
              server[kind] && (
                <Excerpt key={kind} lines={3}>
                  {describeOffer(kind, server[kind], MAX_NAMES)}
                </Excerpt>
              ),
          )}
        </div>
      ))}
      {servers.length > MAX_SERVERS && <p className="text-muted">And {servers.length - MAX_SERVERS} more.</p>}
    </div>
  );
}

/** What a site's documents advertise, without and with credentials. */
export default function SiteDocuments({
  read,
  onAdd,
}: {
  read: () => Promise<SiteReport>;
  onAdd?: (endpoint: Endpoint) => unknown;
}): ReactElement {
  const { value: report, problem } = useRequest([], read);
  if (problem) return <ProblemView problem={problem} />;
  if (!report) return <Loading>Reading its documents…</Loading>;
  const { documents, problems } = report;
  return (
    <>
      {problems.map((message) => (
        <ProblemView key={message} tone="warn" problem={{ code: 'unread-document', message, fix: '' }} />
      ))}
      {documents.length + problems.length === 0 && (
        <EmptyState
          title="This site advertises no server"
          hint="It has no server card, catalog or /.well-known/mcp.json."
        />
      )}
      {documents.map(({ url, anonymous, authenticated }) => (
        <div key={url} className="flex flex-col gap-1.5">
          <h3 className="font-mono text-sm wrap-anywhere">{url}</h3>
          <div className="flex gap-2">
            <Advertised
              title="Without credentials"
              servers={anonymous}
              onAdd={authenticated?.length ? undefined : onAdd}
            />
            {authenticated && <Advertised title="With credentials" servers={authenticated} onAdd={onAdd} />}
          </div>
        </div>
      ))}
    </>
  );
}
