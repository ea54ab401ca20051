import { joinCommandLine, type Shell } from './config/command-line.ts';
import type { HttpExchange } from './frame.ts';
import type { RemoteSettings } from './remote.ts';

function networkFlags({ proxy, caFile, certFile, keyFile, passphrase }: RemoteSettings): string[][] {
  const flags = [
    proxy === 'none' ? ['--noproxy', '*'] : ['--proxy', proxy],
    ['--cacert', caFile],
    ['--cert', certFile],
    ['--cert-type', /\.(?:p12|pfx)$/i.test(certFile ?? '') ? 'P12' : undefined],
    ['--key', keyFile],
    ['--pass', certFile && passphrase],
  ];
  return flags.filter((flag): flag is string[] => Boolean(flag[1]));
}

/** A command that makes the same request. Nothing in it is expanded, by the shell or by curl. */
export function curlCommand(
  http: HttpExchange,
  body: string | undefined,
  settings: RemoteSettings,
  shell: Shell,
): string {
  const { method, url, requestHeaders } = http;
  const headers = Object.entries(requestHeaders)
    .filter(([name, value]) => name !== 'content-length' && !(name === 'host' && url.includes(`//${value}/`)))
    .map(([name, value]) => ['-H', value === '' ? `${name};` : `${name}: ${value}`]);
  const isImplied = method === (body === undefined ? 'GET' : 'POST');
  const lines = [
    // In Windows PowerShell, plain `curl` is another program.
    [shell === 'posix' ? 'curl' : 'curl.exe', '-iNg', ...(isImplied ? [] : ['-X', method]), '--url', url],
    ...networkFlags(settings),
    ...headers,
    ...(body === undefined ? [] : [['--data-raw', body]]),
  ];
  return shell === 'posix'
    ? lines.map((words) => joinCommandLine(words, shell)).join(' \\\n  ')
    : joinCommandLine(lines.flat(), shell);
}
