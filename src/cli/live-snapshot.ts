import { SNAPSHOT_CLIENT, snapshotText } from '#core/doctor/snapshot.ts';
import { withTargetConnection } from './connect.ts';
import type { TargetOptions } from './target.ts';
import { interruptSignal, redactor } from './terminal.ts';

export function liveSnapshotText(options: TargetOptions): Promise<string> {
  return withTargetConnection(
    options,
    async (connection) =>
      snapshotText(connection.identity, await connection.catalog({ signal: interruptSignal() }), redactor),
    SNAPSHOT_CLIENT,
  );
}
