import { type ReactElement, useState } from 'react';
import { api } from '#renderer/app/api.ts';
import { openDialog } from '#renderer/app/dialogs.tsx';
import { showServer } from '#renderer/app/navigation.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import { EmptyState, Loading, ProblemView } from '#renderer/ui/states.tsx';
import { specFromUrl } from '#shared/config/command-line.ts';
import {
  ADVERTISED_KINDS,
  type Advertisement,
  bearerHeaders,
  describeOffer,
  type SiteReport,
} from '#shared/discovery/site.ts';
import type { WorkspaceServer } from '#shared/workspace.ts';

const MAX_NAMES = 200;
const MAX_SERVERS = 50;

type Endpoint = Advertisement['endpoints'][number];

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
          {server.description && <p className="text-muted">{server.description}</p>}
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
            (kind) => server[kind] && <p key={kind}>{describeOffer(kind, server[kind], MAX_NAMES)}</p>,
          )}
        </div>
      ))}
      {servers.length > MAX_SERVERS && <p className="text-muted">And {servers.length - MAX_SERVERS} more.</p>}
    </div>
  );
}

function Report({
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

function SiteDialog({ close }: { close: () => void }): ReactElement {
  const [typed, setTyped] = useState({ url: '', token: '' });
  const [asked, setAsked] = useState<typeof typed & { at: number }>();

  async function add(site: typeof typed, endpoint: Endpoint): Promise<void> {
    // The token was meant for the site, so an endpoint elsewhere does not get it.
    const isOwn = new URL(endpoint.url).origin === new URL(specFromUrl(site.url).url ?? '').origin;
    const [id = ''] = await api.servers.add([
      { ...specFromUrl(endpoint.url), ...endpoint, headers: isOwn ? bearerHeaders(site.token) : {} },
    ]);
    close();
    showServer(id, 'tools');
    await api.servers.connect({ id });
  }

  return (
    <Dialog wide title="Look up a site" onClose={close}>
      <form
        className="grid grid-cols-[3fr_2fr_auto] items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          setAsked({ ...typed, at: Date.now() });
        }}
      >
        <Field label="Site">
          <Input
            required
            placeholder="example.com"
            value={typed.url}
            onChange={({ target }) => setTyped({ ...typed, url: target.value })}
          />
        </Field>
        <Field label="Bearer token (optional)">
          <Input
            type="password"
            value={typed.token}
            onChange={({ target }) => setTyped({ ...typed, token: target.value })}
          />
        </Field>
        <Button type="submit" variant="primary">
          Look up
        </Button>
      </form>
      {asked ? (
        <Report key={asked.at} read={() => api.discovery.readSite(asked)} onAdd={(endpoint) => add(asked, endpoint)} />
      ) : (
        <p className="text-muted">
          Reads the site's server cards and well-known documents, to find its endpoint and what it advertises.
        </p>
      )}
    </Dialog>
  );
}

export function openSiteDialog(): void {
  openDialog((close) => <SiteDialog close={close} />);
}

export function openAdvertised({ id, spec }: WorkspaceServer): void {
  openDialog((close) => (
    <Dialog wide title={`What the site of ${spec.name} advertises`} onClose={close}>
      <Report read={() => api.discovery.readServerSite(id)} />
    </Dialog>
  ));
}
