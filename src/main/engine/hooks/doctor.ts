import type { ConnectionHooks } from '../connection-hooks.ts';
import { patientsOf } from '../doctor/patient.ts';
import type { Engine } from '../engine.ts';

export function hooks(engine: Engine): ConnectionHooks {
  const { get } = engine.part(patientsOf);
  return {
    connectOptions(id) {
      get(id).onConnecting();
      return {};
    },
    onFrame: (id, frame) => get(id).onFrame(frame),
    onConnected: (id) => get(id).onConnected(),
    // Resources come and go in normal use, so within one connection they alone raise no notice.
    onCatalog: (id, _connection, changed) => get(id).checkSoon(changed !== 'resources'),
  };
}
