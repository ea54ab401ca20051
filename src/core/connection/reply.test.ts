import { expect, test } from 'vitest';
import { rpcErrorProblem } from './reply.ts';

test('a result that the server’s own SDK refused is not blamed on the arguments', () => {
  const message = `MCP error -32602: Invalid tools/call result: [${'\n  { "code": "invalid_union" }'.repeat(20)}]`;
  expect(rpcErrorProblem({ code: -32602, message })).toEqual({
    code: 'rpc-error',
    message: 'The server answered with error -32602: MCP error -32602: Invalid tools/call result: […',
    fix: expect.stringMatching(/^The fault is in what the tool returned/),
    details: message,
  });
});

test('a short message is given whole, and once', () => {
  expect(rpcErrorProblem({ code: -32602, message: 'No such port.\n' })).toEqual({
    code: 'rpc-error',
    message: 'The server answered with error -32602: No such port.',
    fix: 'Check the name and the arguments against the schema.',
  });
});
