// The floor for an exchange: start a server, shake hands, send one request, and report the times.
// node bare-client.mjs METHOD PARAMS COMMAND [ARG...]
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const [method = '', params = '{}', command = '', ...args] = process.argv.slice(2);
const spawnedAt = performance.now();
const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'inherit'] });
/** @type {(message: object) => void} */
const send = (message) => void server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
let askedAt = 0;

send({
  id: 0,
  method: 'initialize',
  params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'floor', version: '1' } },
});
createInterface({ input: server.stdout }).on('line', (line) => {
  const { id } = JSON.parse(line);
  const now = performance.now();
  if (id === 0) {
    askedAt = now;
    send({ method: 'notifications/initialized' });
    send({ id: 1, method, params: JSON.parse(params) });
  } else if (id === 1) {
    console.log(JSON.stringify({ fromSpawnMs: now - spawnedAt, requestMs: now - askedAt }));
    server.stdin.end();
  }
});
