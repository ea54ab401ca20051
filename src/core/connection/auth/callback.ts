import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf, SondeError, usageError } from '#shared/problem.ts';
import { DEFAULT_REDIRECT_URI } from '#shared/remote.ts';

const WAIT_MINUTES = 10;

/** The text is always Sonde's own: nothing from the query goes into the page. */
function answer(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-store',
    'referrer-policy': 'no-referrer',
    connection: 'close',
  });
  response.end(
    `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Sonde</title>` +
      `<p style="font:18px system-ui;margin:30vh 2em;text-align:center">${text}</p></html>`,
  );
}

async function listenAt({ hostname }: URL, port: number): Promise<Server> {
  const server = createServer().listen(port, hostname === '[::1]' ? '::1' : '127.0.0.1');
  await once(server, 'listening');
  return server;
}

/** Where the browser comes back to. It listens on loopback only, and only until it is closed. */
export class Callback {
  readonly url: string;
  readonly state = randomBytes(24).toString('base64url');
  readonly #server: Server;

  /** With `anyPort`, a taken port is no obstacle: the client is about to register whichever it gets. */
  static async open(redirectUri: string | undefined, anyPort: boolean): Promise<Callback> {
    const written = redirectUri?.trim() || DEFAULT_REDIRECT_URI;
    const url = URL.parse(written);
    if (!url || !/^http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/.test(url.origin)) {
      const fix = `Give one such as ${DEFAULT_REDIRECT_URI}, with localhost, 127.0.0.1 or [::1].`;
      throw usageError('The redirect URI is not an http URL on this machine.', fix);
    }
    try {
      return new Callback(written, await listenAt(url, Number(url.port || 80)));
    } catch (cause) {
      if (anyPort && !redirectUri) return new Callback(written.replace(url.port, '0'), await listenAt(url, 0));
      throw new InputError({
        code: 'callback-port',
        message: `Sonde cannot listen at ${url.host} for the browser to come back to.`,
        fix: 'Finish any other sign-in, or register a redirect URI with a free port and give it to Sonde (--redirect-uri).',
        details: messageOf(cause),
      });
    }
  }

  /** The URI is kept as written, since authorization servers compare it to the letter. Port 0 stands for any. */
  private constructor(redirectUri: string, server: Server) {
    this.#server = server;
    this.url = redirectUri.replace(/:0(?=\/|$)/, `:${(server.address() as AddressInfo).port}`);
  }

  /** Resolves with the query of the first visit that has the right `state`. Any page could make the other visits. */
  wait(signal: AbortSignal, onWrongState: () => void): Promise<URLSearchParams> {
    return new Promise((resolve, reject) => {
      const timeout = new SondeError({
        code: 'sign-in-timeout',
        message: `The browser did not come back in ${WAIT_MINUTES} minutes.`,
        fix: `Try again. If the page showed an error, check that ${this.url} is a redirect URI of the client.`,
      });
      const timer = setTimeout(() => reject(timeout), WAIT_MINUTES * 60_000);
      const abort = (): void => reject(signal.reason);
      signal.addEventListener('abort', abort);
      if (signal.aborted) abort();
      this.#server.on('close', () => {
        clearTimeout(timer);
        signal.removeEventListener('abort', abort);
      });
      this.#server.on('request', (request, response) => {
        const url = URL.parse(request.url ?? '', this.url);
        if (url?.pathname !== new URL(this.url).pathname) return answer(response, 404, 'There is nothing here.');
        if (url.searchParams.get('state') !== this.state) {
          onWrongState();
          return answer(response, 400, 'This is not the sign-in that Sonde is waiting for, so it was ignored.');
        }
        const outcome = url.searchParams.has('code') ? 'Approved.' : 'The sign-in did not go through.';
        response.on('close', () => resolve(url.searchParams));
        answer(response, 200, `${outcome} You can close this tab and go back to Sonde.`);
      });
    });
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
