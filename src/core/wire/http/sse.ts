import type { Problem } from '#shared/problem.ts';
import { readBody } from './bodies.ts';
import { type Channel, type ChannelReply, isEventStream } from './channel.ts';
import { isTooLarge } from '../held-bytes.ts';
import { statusProblem } from './status-problems.ts';
import { type HttpTransport, isRequest, type Outgoing, WrongGuess } from './transport.ts';

/** A Streamable HTTP server may open a stream too, but it never names an endpoint. */
const ENDPOINT_WAIT_MS = 5000;

const NO_ENDPOINT: Problem = {
  code: 'no-endpoint',
  message: 'The server opened an event stream, but named no endpoint to post to.',
  fix: 'Check the URL, and that no proxy buffers the stream.',
};

const STREAM_LOST: Problem = {
  code: 'stream-lost',
  message: 'The server closed its event stream, which ends an HTTP+SSE connection.',
  fix: "Connect again. If it keeps happening, check the server's logs and any proxy's idle timeout.",
};

function foreignEndpoint(endpoint: URL | null): Problem {
  return {
    code: 'endpoint-refused',
    message: `The server names ${endpoint ? `an endpoint on another origin, ${endpoint.origin}` : 'an invalid endpoint'}, so Sonde sent nothing there.`,
    fix: 'Have it send a relative URL in its endpoint event, or connect through the origin that it names.',
  };
}

/** HTTP+SSE, of revision 2024-11-05: one stream brings every message, and its first event says where to post. */
export class SseTransport implements HttpTransport {
  readonly kind = 'sse';
  protocolVersion: string | undefined;
  readonly #channel: Channel;
  readonly #endpoint: URL;

  /** Throws a `WrongGuess` if the URL does not serve this transport. */
  static async open(channel: Channel): Promise<SseTransport> {
    const reply = await channel.send({ method: 'GET', headers: { accept: 'text/event-stream' } });
    if (!isEventStream(reply)) {
      const body = reply.failure ?? (await readBody(reply));
      channel.record(reply, body.data);
      throw new WrongGuess(statusProblem(reply.http, body.text), reply.http.status);
    }
    const named = await followUntilEndpoint(channel, reply);
    if (named === undefined) throw new WrongGuess(NO_ENDPOINT, reply.http.status);
    const endpoint = URL.parse(named, reply.http.url);
    if (endpoint?.origin !== channel.url.origin) throw channel.fail(foreignEndpoint(endpoint));
    return new SseTransport(channel, endpoint);
  }

  private constructor(channel: Channel, endpoint: URL) {
    this.#channel = channel;
    this.#endpoint = endpoint;
  }

  async send({ message, data, signal }: Outgoing): Promise<void> {
    const headers = {
      'content-type': 'application/json',
      ...(this.protocolVersion && { 'mcp-protocol-version': this.protocolVersion }),
    };
    const reply = await this.#channel.send({ method: 'POST', url: this.#endpoint, headers, body: data, signal });
    if (reply.failure) {
      const error = this.#channel.reject(reply, reply.failure);
      if (isRequest(message)) throw error;
    } else {
      // A request's row takes its status from the answer, which comes on the stream.
      this.#channel.record(reply, (await readBody(reply)).data, isRequest(message) ? { pairId: undefined } : {});
    }
  }
}

/** Resolves with the endpoint's text, and goes on following the stream for as long as the connection lives. */
function followUntilEndpoint(channel: Channel, reply: ChannelReply): Promise<string | undefined> {
  return new Promise((resolve) => {
    let isNamed = false;
    const timer = setTimeout(() => reply.body.destroy(), ENDPOINT_WAIT_MS);
    const ended = channel.follow(reply, {}, ({ event, data }) => {
      if (event !== 'endpoint') return;
      isNamed = true;
      clearTimeout(timer);
      resolve(Buffer.from(data).toString());
    });
    void ended.then((problem) => {
      clearTimeout(timer);
      resolve(undefined);
      if (isNamed && !channel.closed.aborted)
        channel.host.lost(channel.fail(isTooLarge(problem) ? problem : STREAM_LOST).problem);
    });
  });
}
