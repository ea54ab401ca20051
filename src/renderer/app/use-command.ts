import { useEffect, useEffectEvent } from 'react';
import { type Command, mountedCommands } from './feature.ts';

/** Offers a command in the palette, and on its key, for as long as the component is on screen. */
export function useCommand({ id, title, detail, key, run }: Command): void {
  const runLatest = useEffectEvent(run);
  useEffect(() => {
    const command = { id, title, detail, key, run: () => runLatest() };
    mountedCommands.add(command);
    return () => void mountedCommands.delete(command);
  }, [id, title, detail, key]);
}
