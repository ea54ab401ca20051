import { BlockList, isIPv4 } from 'node:net';
import { InputError } from '#shared/problem.ts';
import { isLoopback } from '#shared/remote.ts';

const portOf = (url: URL): string => url.port || (url.protocol === 'https:' ? '443' : '80');

function isInRange(address: string, entry: string): boolean {
  const [, network = '', bits] = /^([\d.]+)\/([12]?\d|3[0-2])$/.exec(entry) ?? [];
  const range = new BlockList();
  if (isIPv4(network)) range.addSubnet(network, Number(bits));
  return range.check(address);
}

/** As in curl, an entry also covers its subdomains, and may be a range of addresses. */
function isExempt(url: URL, noProxy: string): boolean {
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => {
      if (entry.includes('/')) return isInRange(url.hostname, entry);
      const [, host, port = portOf(url)] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
      return entry === '*' || (host !== undefined && port === portOf(url) && `.${url.hostname}`.endsWith(`.${host}`));
    });
}

/** The proxy for a URL. The server's own setting always holds; the environment's never applies to this machine. */
export function proxyFor(url: URL, setting: string | undefined, env = process.env): URL | undefined {
  const variable = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const isDirect = setting ? setting === 'none' : isLoopback(url) || isExempt(url, variable('no_proxy'));
  const text = (setting || variable(`${url.protocol.slice(0, -1)}_proxy`) || variable('all_proxy')).trim();
  if (isDirect || !text) return undefined;
  const proxy = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  throw new InputError({
    code: 'bad-proxy',
    message: `The proxy in ${setting ? "the server's settings" : 'the environment'} is not an http or https URL.`,
    fix: 'Write it as http://HOST:PORT, or set the proxy to "none". SOCKS is not supported.',
  });
}
