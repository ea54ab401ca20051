import { type ReactElement, useEffect, useState } from 'react';
import type { PartSummary, ResultSource } from '#shared/contract/results.ts';
import { isEncoded } from '#shared/results/parts.ts';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { ExternalLink } from '#renderer/ui/content/ExternalLink.tsx';
import { Markdown } from '#renderer/ui/content/Markdown.tsx';
import { Loading, ProblemView } from '#renderer/ui/states.tsx';
import { BodyView } from './BodyView.tsx';

interface ViewerProps {
  source: ResultSource;
  part: PartSummary;
}

interface Viewer {
  title: string;
  shows: (part: PartSummary) => boolean;
  View: (props: ViewerProps) => ReactElement | null;
}

const MAX_MARKDOWN_BYTES = 1_000_000;

const UNPLAYABLE = {
  code: 'undecodable-media',
  message: 'These bytes cannot be decoded as what they claim to be.',
  fix: 'Check that the server sends plain base64, with no "data:" prefix, and the right mimeType.',
};

async function blobOf({ source, part }: ViewerProps): Promise<Blob> {
  const chunks: Blob[] = [];
  for (let base64; (base64 = await api.results.bytes({ source, part: part.index, chunk: chunks.length }));) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    chunks.push(new Blob([bytes]));
  }
  return new Blob(chunks, { type: part.mimeType });
}

function Media(props: ViewerProps): ReactElement {
  const { part } = props;
  const { value: url, problem } = useRequest([part.index], async () => URL.createObjectURL(await blobOf(props)));
  const [isBroken, setBroken] = useState(false);
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);
  if (problem || isBroken) return <ProblemView tone="warn" problem={problem ?? UNPLAYABLE} />;
  if (!url) return <Loading>Loading…</Loading>;
  const [name, onError] = [part.name ?? `Returned ${part.kind}`, (): void => setBroken(true)];
  if (part.kind === 'audio')
    return <audio controls aria-label={name} src={url} onError={onError} className="h-9 w-full max-w-sm shrink-0" />;
  return <img alt={name} src={url} onError={onError} decoding="async" className="max-w-full self-start border" />;
}

function Link({ part }: ViewerProps): ReactElement {
  return (
    <div className="rounded-md border p-2 wrap-anywhere">
      <p className="font-medium">{part.name}</p>
      <p className="font-mono text-sm">
        <ExternalLink href={part.uri}>{part.uri}</ExternalLink>
      </p>
      <p className="text-muted">{part.description}</p>
    </div>
  );
}

const textView =
  (pretty: boolean): Viewer['View'] =>
  ({ source, part: { index, preview } }) => (
    <BodyView
      label={`Block ${index + 1}`}
      body={{ source, which: index, pretty }}
      // The preview of JSON is indented, so its exact text has to be asked for.
      preview={pretty || !preview.isJson ? preview : undefined}
    />
  );

function MarkdownView({ source, part: { index, preview } }: ViewerProps): ReactElement {
  const { value: whole } = useRequest([index], async () =>
    preview.isWhole ? undefined : api.results.text({ source, which: index, pretty: false }),
  );
  if (preview.isWhole) return <Markdown text={preview.text} />;
  return (
    <div tabIndex={0} className="min-h-0 flex-1 overflow-y-auto contain-strict">
      <Markdown text={whole ?? preview.text} />
    </div>
  );
}

const isProse = ({ kind, bytes, preview }: PartSummary): boolean =>
  kind === 'text' && bytes <= MAX_MARKDOWN_BYTES && !preview.isJson;
const saysMarkdown = (part: PartSummary): boolean => part.mimeType?.startsWith('text/markdown') ?? false;

/** Each part is offered in every viewer that shows it, and opens in the first. */
export const VIEWERS: Viewer[] = [
  { title: 'Image', shows: ({ kind }) => kind === 'image', View: Media },
  { title: 'Audio', shows: ({ kind }) => kind === 'audio', View: Media },
  { title: 'Link', shows: ({ kind }) => kind === 'link', View: Link },
  { title: 'Markdown', shows: (part) => isProse(part) && saysMarkdown(part), View: MarkdownView },
  { title: 'JSON', shows: ({ preview }) => preview.isJson, View: textView(true) },
  { title: 'Text', shows: (part) => !isEncoded(part) && part.kind !== 'link', View: textView(false) },
  { title: 'Markdown', shows: (part) => isProse(part) && !saysMarkdown(part), View: MarkdownView },
  {
    title: 'Bytes',
    shows: ({ kind }) => kind === 'binary',
    View: () => <p className="text-muted">Save it to open it.</p>,
  },
];
