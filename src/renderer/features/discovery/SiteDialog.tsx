import { type ReactElement, useState } from 'react';
import { specFromUrl } from '#shared/config/command-line.ts';
import { bearerHeaders } from '#shared/discovery/site.ts';
import { api } from '#renderer/app/api.ts';
import { showServer } from '#renderer/app/navigation.ts';
import { Button } from '#renderer/ui/Button.tsx';
import { Dialog } from '#renderer/ui/Dialog.tsx';
import { Field, Input } from '#renderer/ui/Input.tsx';
import SiteDocuments, { type Endpoint } from './SiteDocuments.tsx';

export default function SiteDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [typed, setTyped] = useState({ url: '', token: '' });
  const [asked, setAsked] = useState<typeof typed & { at: number }>();

  async function add(site: typeof typed, endpoint: Endpoint): Promise<void> {
    // The token was meant for the site, so an endpoint elsewhere does not get it.
    const isOwn = new URL(endpoint.url).origin === new URL(specFromUrl(site.url).url ?? '').origin;
    const [id = ''] = await api.servers.add([
      { ...specFromUrl(endpoint.url), ...endpoint, headers: isOwn ? bearerHeaders(site.token) : {} },
    ]);
    onClose();
    showServer(id, 'tools');
    await api.servers.connect({ id });
  }

  return (
    <Dialog wide title="Look up a site" onClose={onClose}>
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
        <SiteDocuments
          key={asked.at}
          read={() => api.discovery.readSite(asked)}
          onAdd={(endpoint) => add(asked, endpoint)}
        />
      ) : (
        <p className="text-muted">
          Reads the site's server cards and well-known documents, to find its endpoint and what it advertises.
        </p>
      )}
    </Dialog>
  );
}
