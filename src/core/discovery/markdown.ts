import type { Redactor } from '#core/secrets/redactor.ts';
import { asList, asObject, asString, type CatalogEntry } from '#shared/catalog.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import type { Discovery } from './discover.ts';
import { parametersOf } from './parameters.ts';
import { whenToUse } from './when-to-use.ts';

const INLINE_MARK = /[\\`*[\]<|~]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])/gi;
/** What starts a heading, a quote or a rule, at the start of a line or of a list's item. */
const BLOCK_MARK = /(?<=^ *|[-+.)] +)(?:[#>]|[=-](?=[=-]| *$))/gm;

/** A server's words stay words: no HTML, link, image, heading or fence of theirs takes effect. */
function prose(value: unknown): string {
  // Indented text would be code, where the escapes show.
  const unindented = (asString(value) ?? '').trim().replace(/[ \t]+/g, (gap) => (/\t| {4}/.test(gap) ? ' ' : gap));
  return unindented.replace(INLINE_MARK, '\\$&').replace(BLOCK_MARK, '\\$&');
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));

function code(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${oneLine(text)} ${fence}` : `\`${oneLine(text)}\``;
}

const codeCell = (text: string): string => code(text).replaceAll('|', '\\|');

function table(head: string[], rows: string[][]): string {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.map(oneLine).join(' | ')} |`);
  return rows.length > 0 ? lines.join('\n') : '';
}

function schemaBlock(title: string, schema: string | undefined): string {
  if (schema === undefined) return '';
  const fence = fenceFor(schema, 3);
  return `<details><summary>${title}</summary>\n\n${fence}json\n${prettyJson(schema)}\n${fence}\n\n</details>`;
}

function toolBlocks({ key, value, text }: CatalogEntry, includeSchema: boolean): string[] {
  const rows = parametersOf(value.inputSchema).map(({ name, type, required, description }) => [
    codeCell(name),
    prose(type),
    required ? 'yes' : 'no',
    prose(description),
  ]);
  return [
    `### ${code(key)}`,
    prose(value.description),
    `**When to use:** ${prose(whenToUse(value))}`,
    table(['Parameter', 'Type', 'Required', 'Description'], rows) || 'It takes no parameters.',
    includeSchema ? schemaBlock('Input schema', jsonAt(text, ['inputSchema'])) : '',
    includeSchema ? schemaBlock('Output schema', jsonAt(text, ['outputSchema'])) : '',
  ];
}

function promptBlocks({ key, value }: CatalogEntry): string[] {
  const rows = asList(value.arguments)
    .map(asObject)
    .map(({ name, required, description }) => [
      codeCell(asString(name) ?? '?'),
      required ? 'yes' : 'no',
      prose(description),
    ]);
  return [`### ${code(key)}`, prose(value.description), table(['Argument', 'Required', 'Description'], rows)];
}

function resourceTable(entries: CatalogEntry[] = []): string {
  const rows = entries.map(({ key, value }) => [
    codeCell(key),
    prose(value.name),
    prose(value.mimeType),
    prose(value.description),
  ]);
  return table(['URI', 'Name', 'Type', 'Description'], rows);
}

/** A server's reference documentation. It holds no time, so it changes only when the server does. */
export function referenceMarkdown(
  found: Pick<Discovery, 'serverName' | 'identity' | 'catalog' | 'errors'>,
  redactor: Redactor,
  includeSchema = true,
): string {
  // First, since escaping would change a secret's spelling.
  const { serverName, identity, catalog, errors } = JSON.parse(redactor.redact(JSON.stringify(found))) as Discovery;
  const section = (title: string, blocks: string[] = []): string[] =>
    blocks.some(Boolean) ? [`## ${title}`, ...blocks] : [];
  return [
    `# ${oneLine(prose(serverName))}`,
    identity
      ? oneLine(
          prose(
            `${identity.title ?? identity.name} ${identity.version}, protocol revision ${identity.protocolVersion}.`,
          ),
        )
      : '',
    ...section('Problems', [errors.map(({ message }) => `- ${oneLine(prose(message))}`).join('\n')]),
    ...section('Instructions', [prose(identity?.instructions)]),
    ...section(
      'Tools',
      catalog.tools?.entries.flatMap((tool) => toolBlocks(tool, includeSchema)),
    ),
    ...section('Prompts', catalog.prompts?.entries.flatMap(promptBlocks)),
    ...section('Resources', [resourceTable(catalog.resources?.entries)]),
    ...section('Resource templates', [resourceTable(catalog.resourceTemplates?.entries)]),
  ]
    .filter(Boolean)
    .join('\n\n');
}
