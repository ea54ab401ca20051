import { type ReactElement, useMemo } from 'react';
import type { BodyRef, Preview } from '#shared/contract/results.ts';
import type { TextSource } from '#shared/results/text-document.ts';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { CodeView } from '#renderer/ui/editor/CodeView.tsx';
import { PagedText, type TextSearch } from '#renderer/ui/editor/PagedText.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';

interface Props {
  label: string;
  body: BodyRef;
  /** Spares a request where the caller has it already. */
  preview?: Preview;
  search?: TextSearch;
}

function remoteText(key: string): TextSource {
  const body = JSON.parse(key) as BodyRef;
  return {
    page: (wanted) => api.results.page({ body, ...wanted }),
    find: (wanted) => api.results.find({ body, ...wanted }),
  };
}

/** A text that the engine holds: whole if it is small, and a screen at a time if not. It fills a flex column. */
export function BodyView({ label, body, preview: given, search }: Props): ReactElement | null {
  const key = JSON.stringify(body);
  const source = useMemo(() => remoteText(key), [key]);
  const asked = useRequest([key], async () => given ?? api.results.preview(body));
  const preview = given ?? (asked.loading ? undefined : asked.value);
  if (asked.problem) return <ProblemView problem={asked.problem} />;
  if (!preview) return null;
  const isJson = preview.isJson && body.pretty;
  if (preview.isWhole && !search) {
    return <CodeView label={label} text={preview.text} language={isJson ? 'json' : 'plaintext'} />;
  }
  return <PagedText key={key} label={label} source={source} isJson={isJson} start={preview.text} search={search} />;
}
