import { STATUS_CODES } from 'node:http';
import type { HttpExchange } from '#shared/frame.ts';
import type { Problem } from '#shared/problem.ts';

const CHECK_PATH = "Check the URL's path: an MCP endpoint often ends in /mcp, or in /sse on older servers.";
const GATEWAY = 'A gateway answered in place of the server. Check that the server behind it is running.';

const BY_STATUS: Record<number, [code: string, fix: string]> = {
  400: ['http-bad-request', 'The reply usually says what the server disliked. Check the URL and the headers too.'],
  403: ['forbidden', 'Check that this account or key may use the server, and that it accepts this host name.'],
  404: ['http-not-found', CHECK_PATH],
  405: ['http-method-not-allowed', CHECK_PATH],
  413: ['http-too-large', "Send less, or raise the server's limit on request bodies."],
  421: ['http-wrong-host', "Add this host name to the server's allowed hosts."],
  429: ['rate-limited', 'Wait, then try again.'],
  502: ['http-gateway', GATEWAY],
  503: ['http-gateway', GATEWAY],
  504: ['http-gateway', GATEWAY],
};

/** What the TypeScript SDK's transport answers when it is wired up wrongly. The status alone would blame the URL. */
const BY_REPLY: [RegExp, fix: string][] = [
  [
    /Session not found|Server already initialized/,
    'The path is right, but the server has no session for this client. If all clients share one transport, only the first gets in: make one for each session.',
  ],
  [
    /Server not initialized/,
    'The server forgot the handshake. Keep each transport by its session id, or set sessionIdGenerator to undefined.',
  ],
  [
    /Parse error: Invalid JSON"/,
    'If a body parser such as express.json() has already read the request, pass req.body on to handleRequest.',
  ],
];

export const STREAM_ENDED: Problem = {
  code: 'stream-ended',
  message: 'The server ended its stream without answering the request.',
  fix: "Check the server's logs for a crash, and any proxy's timeout.",
};

export const UNFINISHED_EVENT: Problem = {
  code: 'unfinished-event',
  message: 'The stream ended in the middle of this event, so clients discard it.',
  fix: 'End each event with an empty line.',
};

export function mediaType({ responseHeaders }: HttpExchange): string {
  return responseHeaders?.['content-type']?.split(';')[0]?.trim().toLowerCase() ?? '';
}

/** Without the query, which may hold a key. */
const place = (url: URL | null): string => (url ? url.origin + url.pathname : 'an invalid URL');

/** A long body is left out, since a secret that is cut in half could not be redacted. A page is known by its title. */
function evidence(body: string): string | undefined {
  const title = /<title[^<>]{0,100}>([^<]{1,200})</i.exec(body.slice(0, 20_000))?.[1]?.trim();
  return title ? `Page title: ${title}` : (body.length <= 2000 && body.trim()) || undefined;
}

function redirectProblem(http: HttpExchange, location: string): Problem {
  const target = URL.parse(location, http.url);
  const start = `The server redirects to ${place(target)} (HTTP ${http.status})`;
  if (target?.origin !== new URL(http.url).origin) {
    return {
      code: 'redirect-refused',
      message: `${start}. That is another origin, so Sonde sent nothing there.`,
      fix: 'If that is the MCP server and you trust it, use its URL. If it is a login page, add the header that it needs.',
    };
  }
  const keepsBody = http.method === 'GET' || http.status === 307 || http.status === 308;
  return {
    code: keepsBody ? 'redirect-loop' : 'redirect-refused',
    message: `${start}, ${keepsBody ? 'again and again' : 'which would turn the POST into a GET'}.`,
    fix: 'Use the final URL, or have the server redirect once, with 307 or 308.',
  };
}

/** A 401 that no sign-in is going to mend. */
function unauthorizedProblem({ requestHeaders, responseHeaders }: HttpExchange, body: string): Problem {
  const challenge = responseHeaders?.['www-authenticate'];
  const details = [challenge && `WWW-Authenticate: ${challenge}`, evidence(body)].filter(Boolean).join('\n');
  const cause = requestHeaders.authorization
    ? {
        code: 'auth-rejected',
        message: 'The server rejected the credentials in the Authorization header (HTTP 401).',
        fix: 'Check that they are current, whole and meant for this server. To sign in with OAuth instead, remove the header.',
      }
    : {
        code: 'auth-required',
        message: 'The server requires sign-in (HTTP 401).',
        fix: 'Sign in, by connecting in the app or with sonde login. If it takes an API key, add that as a header.',
      };
  return { ...cause, details: details || undefined };
}

/** Explains an HTTP reply that holds no answer. */
export function statusProblem(http: HttpExchange, body: string): Problem {
  const { status = 0, responseHeaders = {} } = http;
  if (status === 401) return unauthorizedProblem(http, body);
  if (status >= 300 && status < 400 && responseHeaders.location) return redirectProblem(http, responseHeaders.location);
  const isPage = mediaType(http) === 'text/html';
  const start = `${place(new URL(http.url))} answered HTTP ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()}`;
  const details = evidence(body);
  if (status < 300) {
    const fix = `${CHECK_PATH} Check too that no proxy or login page answers in its place.`;
    return isPage
      ? { code: 'html-page', message: `${start} with an HTML page, not with MCP.`, fix, details }
      : { code: 'no-answer', message: `${start}, but with no answer to the request.`, fix, details };
  }
  const [code, fix] =
    BY_STATUS[status] ??
    (status >= 500
      ? ['http-server-error', 'The server failed. Its logs should say why.']
      : ['http-error', 'The traffic shows the whole request and reply.']);
  const retry = responseHeaders['retry-after'] ? ` (Retry-After: ${responseHeaders['retry-after']})` : '';
  const known = BY_REPLY.find(([pattern]) => pattern.test(details ?? ''))?.[1];
  return { code, message: `${start}${isPage ? ' with an HTML page' : ''}${retry}.`, fix: known ?? fix, details };
}

export function contentTypeFinding(http: HttpExchange): Problem {
  return {
    code: 'wrong-content-type',
    message: `The reply's Content-Type is ${mediaType(http) || 'missing'}, and most clients refuse that.`,
    fix: 'Send application/json, or text/event-stream for a stream.',
  };
}
