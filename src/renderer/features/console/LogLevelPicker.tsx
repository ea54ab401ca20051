import { type ReactElement, useEffect, useState } from 'react';
import { LOG_LEVELS } from '#shared/client-settings.ts';
import { api, onEvent } from '#renderer/app/api.ts';
import type { ServerProps } from '#renderer/app/feature.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import { Select } from '#renderer/ui/Input.tsx';

export function LogLevelPicker({ server: { id: serverId }, state }: ServerProps): ReactElement {
  const [changes, setChanges] = useState(0);
  useEffect(() => onEvent('protocol.logLevel', () => setChanges((count) => count + 1)), []);
  const { value: level } = useRequest([changes], () => api.protocol.logLevel(serverId));
  const isModern = state.identity?.era === 'modern';
  return (
    <label className="flex items-center gap-1.5 text-sm text-muted">
      Log level
      <Select
        className="text-ink"
        value={level ?? ''}
        onChange={({ target }) =>
          api.protocol.setLogLevel({ serverId, level: LOG_LEVELS.find((known) => known === target.value) ?? null })
        }
      >
        {/* An older server cannot be told to go back to its default. */}
        <option value="" disabled={!isModern}>
          {isModern ? 'off' : 'default'}
        </option>
        {LOG_LEVELS.map((known) => (
          <option key={known}>{known}</option>
        ))}
      </Select>
    </label>
  );
}
