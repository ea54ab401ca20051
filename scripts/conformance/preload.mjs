// Loaded into the conformance suite's process.
import dns from 'node:dns';
import { Server } from 'node:net';

const LOOPBACK = { address: '127.0.0.1', family: 4 };
const { listen } = Server.prototype;

/** @type {(host: string, options: object, done: (error: null, found: object[]) => void) => void} */
const lookUpAtOnce = (_host, _options, done) => done(null, [LOOPBACK]);

/**
 * The suite's mock servers would listen on every interface. They read their port in the same tick, which a server
 * that is given a host has only if the lookup answers at once.
 * @this {Server}
 * @param {unknown[]} args
 */
function listenOnLoopback(...args) {
  const [port, ...rest] = args;
  if (typeof port !== 'number' || typeof rest[0] === 'string') return Reflect.apply(listen, this, args);
  const { lookup } = dns;
  Object.assign(dns, { lookup: lookUpAtOnce });
  try {
    return Reflect.apply(listen, this, [port, LOOPBACK.address, ...rest]);
  } finally {
    Object.assign(dns, { lookup });
  }
}

Object.assign(Server.prototype, { listen: listenOnLoopback });
// Otherwise its argument parser takes Electron's Node for a packaged app, and the script's path for a verb.
Object.assign(process, { defaultApp: true });
