import type { ReactElement } from 'react';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { ProblemView } from '#renderer/ui/states.tsx';
import { PartList } from './PartList.tsx';

/** Content blocks that the window already holds: the JSON of one block, or of an array of them. */
export function ContentBlocks({ json }: { json: string }): ReactElement {
  const source = { blocks: json };
  const { value: outline, problem, loading } = useRequest([json], () => api.results.outline({ source, from: 0 }));
  return (
    <div className="flex min-w-0 flex-col gap-2">
      {problem && <ProblemView problem={problem} />}
      {outline && !loading && <PartList source={source} outline={outline} />}
    </div>
  );
}
