import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dataPath } from '../paths.ts';
import { TapFollower } from './follower.ts';

test('a recording of version 1 is read once, with its session and its pairs', async () => {
  cpSync(new URL('fixtures/recording-version-1.jsonl', import.meta.url), dataPath('taps/a-00000.jsonl'));
  const delivered = [];
  const deliver = (session, frames) => delivered.push({ session, frames });
  const follower = new TapFollower([], deliver);
  await follower.catchUp();
  await new TapFollower(follower.progress(), deliver).catchUp();
  expect(delivered).toHaveLength(1);
  const [{ session, frames }] = delivered;
  expect(session).toMatchObject({ server: 'tides', client: 'editor', env: { API_KEY: '${secret:API_KEY}' } });
  expect(frames.find(({ kind }) => kind === 'response')).toMatchObject({ method: 'initialize', status: 'ok' });
});
