import type { IncomingMessage } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { InputError } from '#shared/problem.ts';

export type AddressTest = (address: string | undefined) => boolean;

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** A test for being in one of these addresses or CIDR ranges. */
export function addressTest(ranges: readonly string[]): AddressTest {
  const list = new BlockList();
  for (const range of ranges) {
    const [, address = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(range.trim()) ?? [];
    const width = isIP(address) === 6 ? 128 : 32;
    if (!isIP(address) || Number(bits ?? width) > width) {
      const fix = 'Write an address such as 10.1.2.3, or a range such as 10.0.0.0/8 or fd00::/8.';
      throw new InputError({ code: 'bad-address-range', message: `"${range}" is not an address or a range.`, fix });
    }
    list.addSubnet(address, Number(bits ?? width), familyOf(address));
  }
  return (address) => address !== undefined && list.check(address, familyOf(address));
}

const inLoopback = addressTest(['127.0.0.0/8', '::1']);

export function isLoopback(hostname: string): boolean {
  return hostname === 'localhost' || inLoopback(plainAddress(hostname));
}

/** Without brackets, a port or the prefix that maps IPv4 into IPv6. Undefined for anything but an address. */
function plainAddress(text: string): string | undefined {
  const address = text
    .trim()
    .replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
    .replace(/^::ffff:(?=\d+\.)/i, '');
  return isIP(address) ? address : undefined;
}

/** Each proxy appends the address that it saw, so only the entries from the right, added by trusted ones, count. */
export function callerAddress(request: IncomingMessage, isTrustedProxy: AddressTest): string | undefined {
  const forwarded = request.headers['x-forwarded-for'];
  const hops = forwarded ? String(forwarded).split(',') : [];
  let address = plainAddress(request.socket.remoteAddress ?? '');
  while (hops.length > 0 && isTrustedProxy(address)) address = plainAddress(hops.pop() ?? '');
  return address;
}
