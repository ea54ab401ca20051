// The tap's recording thread. Parsing, redacting and the disk are all here, so that none can delay or break the traffic.
import { parentPort, workerData } from 'node:worker_threads';
import { namedFile, spooledFile } from './recording-file.ts';
import type { RecorderReply, RecorderSetup } from './recording.ts';
import { SessionRecorder, type TapEvent } from './session-recorder.ts';

const { session, env, out, folder } = workerData as RecorderSetup;
let failure: string | undefined;
const file = out === undefined ? spooledFile(folder, session.id) : namedFile(out);
const recorder = new SessionRecorder(session, env, file, (reason) => (failure = reason));

parentPort?.on('message', (events: TapEvent[]) => {
  recorder.add(events);
  parentPort?.postMessage({ failure } satisfies RecorderReply);
});
