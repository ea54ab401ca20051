import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from 'selfsigned';

/** A private CA, a server certificate for 127.0.0.1 and tides.test, and a client certificate. */
export async function makeCertificates(folder: string) {
  const issue = (name: string, options: object) =>
    generate([{ name: 'commonName', value: name }], { keyType: 'ec', algorithm: 'sha256', ...options });
  const authority = await issue('Test CA', { extensions: [{ name: 'basicConstraints', cA: true, critical: true }] });
  const ca = { key: authority.private, cert: authority.cert };
  const altNames = [
    { type: 2, value: 'tides.test' },
    { type: 7, ip: '127.0.0.1' },
  ];
  const server = await issue('tides.test', { ca, extensions: [{ name: 'subjectAltName', altNames }] });
  const client = await issue('client', { ca });
  const save = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return {
    ca: ca.cert,
    server: { key: server.private, cert: server.cert },
    files: {
      caFile: save('ca.pem', ca.cert),
      certFile: save('client.pem', client.cert),
      keyFile: save('client.key', client.private),
    },
  };
}
