import { useEffect, useEffectEvent } from 'react';
import type { Pasted } from '#shared/contract/configs.ts';
import { secretsOf } from '#shared/secrets.ts';
import { api } from '#renderer/app/api.ts';
import { useAddText } from './store.ts';

const KEY = 'add-server';

/** Text that does not read as servers could hide a secret anywhere, and so could the encoding of a link. */
function isHarmless({ servers, problems }: Pasted): boolean {
  return problems.length === 0 && servers.every(({ spec }) => secretsOf(spec).length === 0);
}

/**
 * Keeps the text of Add server over a restart, unless it may hold a secret. It is stored on leaving, since half of a
 * line does not yet show that. A paste that was not edited is left out: it may be a stray password.
 */
export function useStoredText(isEdited: boolean, reading: Pasted | undefined): void {
  const store = useEffectEvent(() => {
    const { text } = useAddText.getState();
    if (isEdited || text === '')
      void api.app.remember({ key: KEY, json: JSON.stringify(reading && isHarmless(reading) ? text : '') });
  });
  useEffect(() => {
    const onLeave = (): void => store();
    void api.app
      .recall(KEY)
      .then((json) => useAddText.setState(({ text }) => ({ text: text ?? (JSON.parse(json ?? '""') as string) })));
    window.addEventListener('beforeunload', onLeave);
    return () => {
      window.removeEventListener('beforeunload', onLeave);
      onLeave();
    };
  }, []);
}
