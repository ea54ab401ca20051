import type { ReactNode } from 'react';
import type { WaitingRequest } from '#shared/contract/requests.ts';
import { jsonAt } from '#shared/json-text.ts';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { FormAnswer } from './FormAnswer.tsx';
import { SamplingAnswer } from './SamplingAnswer.tsx';
import { UrlAnswer } from './UrlAnswer.tsx';

export default function RequestDialog({ request }: { request: WaitingRequest }): ReactNode {
  const { id, method } = request;
  const { value: params } = useRequest([id], () => api.requests.params(id));
  if (!params) return null;
  const isUrl = method === 'ui/open-link' || jsonAt(params, ['mode']) === '"url"';
  const Answer = method === 'sampling/createMessage' ? SamplingAnswer : isUrl ? UrlAnswer : FormAnswer;
  return <Answer request={request} params={params} answer={(result) => api.requests.answer({ id, result })} />;
}
