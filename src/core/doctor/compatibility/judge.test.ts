import { expect, test } from 'vitest';
import { isClientId } from '#shared/config/client-names.ts';
import { toolStatuses } from '#shared/doctor/report.ts';
import { identityOf, taking, tool, catalogOf } from '../fixtures/catalogs.ts';
import { examineLists } from '../fixtures/patients.ts';
import { RULES } from './judge.ts';

const one = (entry) => ({ tools: [entry] });
const named = (name) => one(tool({ name }));
const input = (schema) => one(taking({ a: schema }));
const many = (count) => ({ tools: Array.from({ length: count }, (_, index) => tool({ name: `t${index}` })) });
const trial = (fields) => ({ trial: { pings: [], relists: [], undeclared: [], ...fields } });
const called = (result, rest = {}) =>
  trial({
    calls: [
      {
        tool: 'tide',
        argumentsText: '{}',
        reply: { outcome: result.isError ? 'tool-error' : 'ok', latencyMs: 1, result },
        ...rest,
      },
    ],
  });
const saying = (text) => ({ content: [{ type: 'text', text }] });
const [SOUND, MODERN] = [one(tool()), identityOf({ era: 'modern' })];
const DRAFT_7_OUTPUT = { $schema: 'http://json-schema.org/draft-07/schema#', type: 'object' };

const PAGED = catalogOf(many(2));
PAGED.tools.entries[1].frameId += 1;

// The rules, what sets them off, and the client's status then.
const CASES = [
  ['N02', 'claude-desktop', 'broken', named('a.b')],
  ['N03 N04', 'claude-code', 'broken', named('a'.repeat(120))],
  ['N04', 'claude-code', 'unknown', named('a'.repeat(51))],
  ['N05', 'claude-code', 'ok', SOUND, { serverName: 'workspace' }],
  ['N06', 'cursor', 'degraded', named('a'.repeat(53))],
  ['N07', 'vscode', 'degraded', named('a.b')],
  ['N08', 'vscode', 'degraded', named('a'.repeat(53))],
  ['N09', 'gemini-cli', 'degraded', named('a'.repeat(52))],
  ['N10', 'gemini-cli', 'ok', SOUND, { serverName: 'a_b' }],
  ['N11', 'codex', 'degraded', named('é'.repeat(26))],
  ['N12', 'cline', 'degraded', named('a.b')],
  ['N14', 'kiro', 'unknown', named('a-b')],
  ['N15', 'copilot-cli', 'unknown', named('a'.repeat(60))],
  ['N17', 'opencode', 'degraded', named('a.b')],
  ['N18', 'copilot-cli', 'degraded', named('a.b')],
  ['C05', 'continue', 'degraded', SOUND, { catalog: PAGED }],
  ['C02', 'windsurf', 'degraded', many(101)],
  ['C03', 'vscode', 'degraded', many(129)],
  ['C04', 'gemini-cli', 'broken', many(513)],
  ['S01', 'cline', 'broken', one(tool({ inputSchema: {} }))],
  ['S01', 'opencode', 'broken', input(true)],
  ['', 'opencode', 'ok', one(tool({ outputSchema: { type: 'array' } }))],
  ['S01', 'zed', 'unknown', input(true)],
  ['S02', 'cursor', 'broken', one(tool({ outputSchema: { type: 'array' } }))],
  ['S03', 'claude-code', 'degraded', one(taking({}, { oneOf: [{}] }))],
  ['S04', 'vscode', 'degraded', one(taking({}, { not: { const: 1 } }))],
  ['S05', 'claude-code', 'broken', one(taking({ 'a[b]': {} }))],
  ['S06', 'claude-desktop', 'broken', input({ items: [{}] })],
  ['', 'claude-code', 'ok', input({ items: [{}] })],
  ['S07', 'claude-code', 'broken', input({ exclusiveMinimum: true })],
  ['S08', 'claude-desktop', 'degraded', one(tool({ outputSchema: DRAFT_7_OUTPUT }))],
  ['S09', 'vscode', 'broken', input({ type: 'int' })],
  ['S10', 'vscode', 'broken', input({ type: 'array', prefixItems: [{}] })],
  ['', 'vscode', 'ok', one(taking({}, { $defs: { a: { type: 'array' } } }))],
  ['S11', 'vscode', 'degraded', one(taking({}, { required: ['a'] }))],
  ['S12', 'vscode', 'ok', input({ minLength: 1 })],
  ['S13', 'vscode', 'ok', input({ type: ['string', 'number', 'null'] })],
  ['S14', 'vscode', 'ok', input({ enum: [1] })],
  ['S14', 'gemini-cli', 'unknown', input({ enum: [1] })],
  ['S15', 'zed', 'degraded', one(taking({}, { $defs: { a: { items: { $ref: '#/$defs/a' } } } }))],
  ['', 'zed', 'ok', one(taking({ a: { $ref: '#/$defs/a' } }, { $defs: { a: { $ref: '#/$defs/b' }, b: {} } }))],
  [
    'S18',
    'claude-code',
    'broken',
    input({ 'x-mcp-header': '' }),
    { transport: 'http', identity: MODERN, ...trial({ isModernOnly: false }) },
  ],
  ['S19', 'codex', 'degraded', input({ description: 'a'.repeat(5000) })],
  ['S20', 'codex', 'ok', input({ maximum: 1 })],
  ['S22', 'opencode', 'degraded', one(taking({}, { additionalProperties: { type: 'string' } }))],
  ['D01', 'claude-code', 'degraded', one(tool({ description: 'a'.repeat(2049) }))],
  ['D01', 'claude-code', 'degraded', SOUND, { identity: identityOf({ instructions: 'a'.repeat(2049) }) }],
  ['D02', 'vscode', 'ok', input({ description: 'a'.repeat(1025) })],
  ['D03', 'kiro', 'unknown', one(tool({ description: '' }))],
  ['D04', 'vscode', 'degraded', one(tool({ description: '' }))],
  ['R01', 'claude-code', 'degraded', SOUND, called(saying('word '.repeat(30_000)))],
  ['R02', 'claude-desktop', 'degraded', SOUND, called(saying('a'.repeat(150_001)))],
  ['R03', 'gemini-cli', 'degraded', SOUND, called(saying('a'.repeat(40_001)))],
  ['R04', 'claude-code', 'degraded', SOUND, called({ ...saying('Mind the rocks.'), structuredContent: { a: 1 } })],
  ['R05', 'codex', 'degraded', SOUND, called({ ...saying('Mind the rocks.'), structuredContent: { a: 1 } })],
  ['R05', 'vscode', 'degraded', SOUND, called({ ...saying('Mind the rocks.'), structuredContent: { a: 1 } })],
  ['', 'codex', 'ok', SOUND, called({ ...saying('{ "a": 1 }'), structuredContent: { a: 1 } })],
  ['R06', 'gemini-cli', 'broken', SOUND, called({ content: [], structuredContent: {} })],
  ['R06', 'continue', 'broken', SOUND, called({ content: [], structuredContent: {} })],
  ['R09', 'opencode', 'degraded', SOUND, called({ ...saying('4 items'), structuredContent: { a: 1 } })],
  ['R10', 'continue', 'degraded', SOUND, called({ content: [{ type: 'image' }] })],
  ['R11', 'goose', 'degraded', SOUND, called(saying('a'.repeat(200_001)))],
  ['R07', 'claude-code', 'degraded', SOUND, called({ isError: true, structuredContent: {} })],
  ['R08', 'cline', 'broken', SOUND, called({}, { validation: { valid: false, errors: [] } })],
  ['T01', 'claude-code', 'broken', SOUND, { startupMs: 31_000 }],
  ['T04', 'codex', 'broken', SOUND, { startupMs: 31_000 }],
  ['T05', 'cline', 'broken', SOUND, { startupMs: 10_100 }],
  ['T05b', 'cline', 'unknown', SOUND, { startupMs: 3100 }],
  ['T06', 'opencode', 'unknown', SOUND, trial({ relists: [{ latencyMs: 6000 }] })],
  ['T08', 'continue', 'broken', SOUND, { startupMs: 21_000 }],
  ['X01', 'goose', 'broken', SOUND, { transport: 'sse' }],
  ['X01', 'codex', 'broken', SOUND, { transport: 'sse' }],
  ['X02', 'claude-desktop', 'ok', SOUND, { transport: 'http' }],
  ['F01', 'zed', 'unknown', SOUND, { transport: 'sse' }],
  ['F02', 'zed', 'degraded', { resources: [{ uri: 'a:b', name: 'b' }] }],
  ['F02', 'zed', 'ok', { ...SOUND, resources: [{ uri: 'a:b', name: 'b' }] }],
  ['F03', 'codex', 'ok', { prompts: [{ name: 'p' }] }],
  ['F04', 'cursor', 'unknown', SOUND, { identity: MODERN, ...trial({ isModernOnly: true }) }],
  ['F05', 'cursor', 'ok', SOUND, { identity: MODERN }],
];

const rowOf = (client, lists, observed) =>
  examineLists(lists, observed).compatibility.find((row) => row.client === client);

test.each(CASES)('%s makes %s %s', (rules, client, status, lists, observed) => {
  const row = rowOf(client, lists, observed);
  expect([row.reasons.map(({ rule }) => rule).join(' '), row.status]).toEqual([rules, status]);
});

test('each rule is tested, names known clients, and has its source', () => {
  const untested = RULES.filter(
    ({ id, clients }) => !CASES.some(([rules, client]) => rules.split(' ').includes(id) && clients.includes(client)),
  );
  expect(untested).toEqual([]);
  expect(RULES.filter(({ clients, source }) => !clients.every(isClientId) || !source.startsWith('https://'))).toEqual(
    [],
  );
});

test('a plain server has no known problem, and a client without rules is unknown', () => {
  const { compatibility } = examineLists(SOUND);
  expect(compatibility.length).toBeGreaterThanOrEqual(16);
  expect(compatibility.flatMap(({ reasons }) => reasons)).toEqual([]);
  expect(['cursor', 'warp', 'goose'].map((client) => rowOf(client, SOUND).status)).toEqual([
    'ok',
    'unknown',
    'unknown',
  ]);
});

test('counts the tools that survive', () => {
  const row = rowOf('vscode', { tools: [tool(), { ...input({ type: 'int' }).tools[0], name: 'typed' }] });
  expect([row.status, row.survivingTools, ['tide', 'typed'].map(toolStatuses(row))]).toEqual([
    'degraded',
    1,
    ['ok', 'broken'],
  ]);
  expect(rowOf('windsurf', many(130)).survivingTools).toBe(100);
});
