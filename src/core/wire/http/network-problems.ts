import { asObject, asString } from '#shared/catalog.ts';
import { messageOf, type Problem } from '#shared/problem.ts';

type Explanation = [pattern: RegExp, code: string, message: (host: string) => string, fix: string];

/** By Node's error code and message. The first match counts. */
const EXPLANATIONS: Explanation[] = [
  [
    /ECONNREFUSED/,
    'connection-refused',
    (host) => `Nothing is listening at ${host}: the connection was refused.`,
    'Start the server, or check the port in its URL.',
  ],
  [
    /ENOTFOUND|EAI_AGAIN|EAI_FAIL/,
    'host-not-found',
    (host) => `The name in ${host} could not be found in DNS.`,
    'Check its spelling, your network, and any VPN that it needs.',
  ],
  [
    /ETIMEDOUT|EHOSTUNREACH|ENETUNREACH/,
    'unreachable',
    (host) => `${host} could not be reached.`,
    'Check your network, VPN and firewall. If this network needs a proxy, set one.',
  ],
  [
    /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/,
    'tls-expired',
    (host) => `The TLS certificate of ${host} has expired or is not valid yet.`,
    "Renew the certificate, or correct this machine's clock.",
  ],
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    'tls-wrong-host',
    (host) => `The TLS certificate of ${host} was issued for another name.`,
    'Use a name that the certificate lists, or issue one for this name.',
  ],
  [
    /SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)|CERT_UNTRUSTED|INVALID_CA|CERT_SIGNATURE/,
    'tls-untrusted',
    (host) => `The TLS certificate of ${host} is not signed by a CA that this machine trusts.`,
    'If it is your own CA or a self-signed certificate, give it as the CA file (--ca-file). Otherwise check that the server sends its whole chain.',
  ],
  [
    /CERTIFICATE.REQUIRED|ALERT.(?:BAD.CERTIFICATE|UNKNOWN.CA|CERTIFICATE|HANDSHAKE.FAILURE)/i,
    'tls-client-certificate',
    (host) => `${host} refused the TLS handshake, most likely for want of a client certificate that it trusts.`,
    'Give it one as the client certificate (--cert-file and --key-file).',
  ],
  [
    /WRONG.VERSION.NUMBER|PACKET.LENGTH.TOO.LONG/i,
    'not-tls',
    (host) => `${host} does not speak TLS.`,
    'Start the URL with http://, or use the port that serves https.',
  ],
  [
    /^HPE_/,
    'not-http',
    (host) => `The reply from ${host} is not valid HTTP.`,
    'Check the port, and whether the URL should start with https://.',
  ],
  [
    /ECONNRESET|EPIPE/,
    'connection-dropped',
    (host) => `${host} closed the connection before it had answered.`,
    "Check the server's logs for a crash, any proxy's timeout, and whether it needs https:// or a client certificate.",
  ],
  [
    /ERR_INVALID_CHAR|ERR_INVALID_HTTP_TOKEN/,
    'bad-header',
    () => 'A header has a character that HTTP does not allow.',
    'Remove spaces from its name, and line breaks, curly quotes and the like from its value.',
  ],
];

/** Explains a request that got no HTTP reply. */
export function networkProblem(error: unknown, url: URL, proxy?: URL): Problem {
  const errorCode = asString(asObject(error).code) ?? '';
  const details = messageOf(error).trim() || errorCode;
  const found = EXPLANATIONS.find(([pattern]) => pattern.test(`${errorCode} ${details}`));
  if (proxy && /^(?:connection-refused|host-not-found|unreachable)$/.test(found?.[1] ?? '')) {
    const fix = 'Check the proxy setting, or HTTPS_PROXY and HTTP_PROXY. To go direct, set the proxy to "none".';
    return { code: 'proxy-unreachable', message: `The proxy at ${proxy.host} could not be reached.`, fix, details };
  }
  if (found) return { code: found[1], message: found[2](url.host), fix: found[3], details };
  const message = `The request to ${url.host} failed${proxy ? ` through the proxy at ${proxy.host}` : ''}.`;
  return { code: 'unreachable', message, fix: 'Check the URL and your network.', details };
}

export function proxyRefusal(proxy: URL, url: URL, status: number): Problem {
  return {
    code: status === 407 ? 'proxy-auth-required' : 'proxy-refused',
    message: `The proxy at ${proxy.host} answered HTTP ${status} when asked for ${url.host}.`,
    fix:
      status === 407
        ? 'Put a valid user and password in its URL: http://USER:PASSWORD@HOST:PORT.'
        : 'Check that the proxy allows this host and can reach it, or add the host to NO_PROXY.',
  };
}
