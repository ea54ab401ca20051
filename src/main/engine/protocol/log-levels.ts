import type { LogLevel } from '#shared/client-settings.ts';

/** What the user has chosen in this run, by server id. Null is a choice too: to ask for no level. */
export const chosenLogLevels = (): Map<string, LogLevel | null> => new Map();
