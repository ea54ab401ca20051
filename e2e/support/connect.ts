import { onTestFinished } from 'vitest';
import { problemOf } from '#shared/problem.ts';
import { serverSpec } from '#shared/server.ts';
import { Connection } from '#core/connection/connection.ts';

/** For unit tests: stops a server when the test ends. */
export async function forThisTest<Server extends { stop(): void }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(() => server.stop());
  return server;
}

/** For unit tests: connects to a URL until the test ends, and keeps the frames. */
export async function connectTo(url: string, fields = {}, options = {}, frames = []) {
  const onFrame = (frame) => frames.push(frame);
  const connection = await Connection.open(serverSpec({ name: 'remote', url, ...fields }), { onFrame, ...options });
  onTestFinished(() => void connection.close());
  const call = (name: string, args = '{}', settings = {}) =>
    connection.request('tools/call', `{"name":"${name}","arguments":${args}}`, settings);
  const echo = async () => (await call('echo', '{"message":"ahoy"}')).result?.content?.[0].text;
  return { connection, frames, call, echo };
}

export const failureOf = (...args: Parameters<typeof connectTo>) => connectTo(...args).then(() => undefined, problemOf);
