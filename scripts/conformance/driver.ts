// The client that the conformance suite runs. It does what a user would: connects, reads the lists, and runs each entry.
import { writeFileSync } from 'node:fs';
import { asObject, asString, type JsonObject } from '#shared/catalog.ts';
import { elicitationDefaults } from '#shared/client-settings.ts';
import { jsonAt, jsonObject } from '#shared/json-text.ts';
import type { RemoteSettings } from '#shared/remote.ts';
import { REVISIONS, serverSpec } from '#shared/server.ts';
import { type ConnectOptions, type Connection, withConnection } from '#core/connection/connection.ts';
import { dataPath } from '#core/paths.ts';

const { MCP_CONFORMANCE_SCENARIO: scenario = '', MCP_CONFORMANCE_PROTOCOL_VERSION: version } = process.env;
const context: JsonObject = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');

/** What the user would type into the server's settings. */
function remoteSettings(): RemoteSettings {
  const signingKeyFile = context.private_key_pem ? dataPath('key.pem') : undefined;
  if (signingKeyFile) writeFileSync(signingKeyFile, String(context.private_key_pem));
  const settings = {
    clientId: asString(context.client_id),
    clientSecret: asString(context.client_secret),
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
    grant: scenario.includes('client-credentials') ? 'client_credentials' : undefined,
    redirectUri: 'http://127.0.0.1:0/callback',
    signingKeyFile,
  };
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}

const options: ConnectOptions = {
  // A browser whose user approves at once: it follows the redirect to Sonde's own callback.
  auth: { openBrowser: async (url) => void (await (await fetch(url)).text()) },
  offers: ['form'],
  // A user who accepts the form as the window fills it in.
  ask: async ({ params }) =>
    jsonObject({ action: '"accept"', content: elicitationDefaults(jsonAt(params, ['requestedSchema']) ?? '{}') }),
};

async function run(connection: Connection, method: string, params: string): Promise<void> {
  const { outcome, problem } = await connection.request(method, params);
  console.log(method, params.slice(0, 200), outcome, problem?.message ?? '');
}

async function exercise(connection: Connection): Promise<void> {
  // The suite's servers do not all declare their tools.
  const tools = (await connection.list('tools')).entries;
  const given = (context.toolCalls as JsonObject[] | undefined)?.map((call) => JSON.stringify(call));
  const samples: Record<string, string | undefined> = {
    number: '2',
    string: '"text"',
    object: jsonAt(tools[0]?.text ?? '{}', ['inputSchema']),
  };
  const sampled = tools.map(({ key, value }) => {
    const properties = Object.entries(asObject(asObject(value.inputSchema).properties));
    const args = properties.map(([name, schema]) => [name, samples[String(asObject(schema).type)]]);
    return jsonObject({ name: JSON.stringify(key), arguments: jsonObject(Object.fromEntries(args)) });
  });
  await Promise.all((given ?? sampled).map((params) => run(connection, 'tools/call', params)));
  for (const [kind, method, field] of [
    ['resources', 'resources/read', 'uri'],
    ['prompts', 'prompts/get', 'name'],
  ] as const) {
    const entries = connection.declares(kind) ? (await connection.list(kind)).entries : [];
    for (const { key } of entries) await run(connection, method, JSON.stringify({ [field]: key }));
  }
}

const revision = REVISIONS.find((each) => each === version && each !== REVISIONS[0]);
const spec = serverSpec({ name: scenario, url: process.argv.at(-1), options: { revision, remote: remoteSettings() } });
await withConnection(spec, options, exercise);
