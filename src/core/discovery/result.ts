import type { Redactor } from '#core/secrets/redactor.ts';
import { asString, type CatalogEntry, type CatalogList, isObject } from '#shared/catalog.ts';
import { jsonEntries, jsonObject } from '#shared/json-text.ts';
import type { Discovery } from './discover.ts';
import { parametersOf } from './parameters.ts';
import { whenToUse } from './when-to-use.ts';

const json = (value: unknown): string | undefined => JSON.stringify(value);

function toolText({ key, value, text }: CatalogEntry, includeSchema: boolean): string {
  const { title, annotations, inputSchema = 'null', outputSchema } = Object.fromEntries(jsonEntries(text));
  const parameters = parametersOf(value.inputSchema);
  return jsonObject({
    name: json(key),
    title,
    description: json(asString(value.description) ?? ''),
    ...(includeSchema && { inputSchema, outputSchema }),
    annotations,
    whenToUse: json(whenToUse(value)),
    parameters: json(parameters),
    requiredParameters: json(parameters.filter(({ required }) => required).map(({ name }) => name)),
  });
}

function listText(list: CatalogList | undefined): string {
  return `[${(list?.entries ?? []).flatMap(({ text }) => (text.startsWith('{') ? text : [])).join(',')}]`;
}

function discoveryText(found: Discovery, includeSchema: boolean): string {
  const { identity, catalog } = found;
  const { name, version, title, protocolVersion, capabilities, instructions } = identity ?? {};
  const tools = (catalog.tools?.entries ?? []).filter(({ value }) => isObject(value) && asString(value.name));
  return jsonObject({
    serverName: json(found.serverName),
    serverInfo: json(identity ? { name, version, title, protocolVersion, capabilities, instructions } : null),
    tools: `[${tools.map((tool) => toolText(tool, includeSchema)).join(',')}]`,
    prompts: listText(catalog.prompts),
    resources: listText(catalog.resources),
    resourceTemplates: listText(catalog.resourceTemplates),
    advertised: json(found.advertised),
    errors: json(found.errors),
    warnings: json(found.warnings),
    discoveredAt: json(found.discoveredAt),
    discoveryDuration: json(found.discoveryDuration),
  });
}

/** The JSON array of results, with the servers' own values spelled as they sent them, and no secrets. */
export function resultsText(results: Discovery[], redactor: Redactor, includeSchema = true): string {
  return redactor.redact(`[${results.map((found) => discoveryText(found, includeSchema)).join(',')}]`);
}
