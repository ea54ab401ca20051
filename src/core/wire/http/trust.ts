import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import tls from 'node:tls';
import { InputError, messageOf } from '#shared/problem.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { expandHome } from '#core/config/resolve.ts';

/** Where Debian, Red Hat and SUSE, and Alpine and macOS keep the system's CAs. */
const SYSTEM_BUNDLES = ['/etc/ssl/certs/ca-certificates.crt', '/etc/pki/tls/certs/ca-bundle.crt', '/etc/ssl/cert.pem'];
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

let systemCas: string[] | undefined;
let sharedContext: tls.SecureContext | undefined;

const certificatesIn = (bytes: Buffer): string[] => bytes.toString().match(PEM_CERTIFICATE) ?? [];

/** Node 20 cannot ask the OS for its CAs, so there they come from its bundle file. */
function readSystemCas(): string[] {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env;
  const fromOs = tls.getCACertificates?.('system') ?? [];
  const files = [SSL_CERT_FILE, NODE_EXTRA_CA_CERTS, fromOs.length > 0 ? '' : SYSTEM_BUNDLES.find(existsSync)];
  const fromFiles = files.flatMap((file) => (file && existsSync(file) ? certificatesIn(readFileSync(file)) : []));
  // Most are in several lists, wrapped at different widths, and each takes a while to parse.
  const all = [...tls.rootCertificates, ...fromOs, ...fromFiles];
  return [...new Map(all.map((pem) => [pem.replace(/\s/g, ''), pem])).values()];
}

/** Reads a certificate or a key that a setting names. `parse` throws when the file holds something else. */
export function readCredential<Result>(what: string, path: string, parse: (bytes: Buffer) => Result): Result {
  const file = resolve(expandHome(path));
  try {
    return parse(readFileSync(file));
  } catch (cause) {
    const exists = existsSync(file);
    throw new InputError(
      {
        code: 'bad-certificate-file',
        message: `The ${what} ${file} ${exists ? `cannot be used: ${messageOf(cause)}` : 'does not exist.'}`,
        fix: exists
          ? 'Check that it is the right file, that a key belongs to its certificate, and the passphrase if it has one.'
          : 'Check the path.',
      },
      { cause },
    );
  }
}

/** Trusts Node's CAs, the system's and the user's own, and presents the client certificate if there is one. */
export function secureContextFor({ caFile, certFile, keyFile, passphrase }: RemoteSettings): tls.SecureContext {
  systemCas ??= readSystemCas();
  if (!caFile && !certFile) return (sharedContext ??= tls.createSecureContext({ ca: systemCas }));
  const own = caFile
    ? readCredential('CA file', caFile, (bytes) => {
        const found = certificatesIn(bytes);
        return (found.length > 0 ? found : [bytes]).map((each) => new X509Certificate(each).toString());
      })
    : [];
  const ca = [...systemCas, ...own];
  if (!certFile) return tls.createSecureContext({ ca });
  const key = keyFile ? readCredential('client key', keyFile, (bytes) => bytes) : undefined;
  return readCredential('client certificate', certFile, (bytes) => {
    const identity = /\.(?:p12|pfx)$/i.test(certFile) ? { pfx: bytes } : { cert: bytes, key: key ?? bytes };
    return tls.createSecureContext({ ca, passphrase, ...identity });
  });
}
