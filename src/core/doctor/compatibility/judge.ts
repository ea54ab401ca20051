import { CLIENT_IDS } from '#shared/config/client-names.ts';
import type { ClientCompatibility, ClientStatus, CompatibilityReason, Effect } from '#shared/doctor/report.ts';
import type { Facts } from '../checks/check.ts';
import { hidesEntries } from '../list-faults.ts';
import { NAME_RULES } from './name-rules.ts';
import { RESULT_RULES } from './result-rules.ts';
import type { Rule } from './rule.ts';
import { SCHEMA_RULES } from './schema-rules.ts';
import { SERVER_RULES } from './server-rules.ts';

export const RULES: Rule[] = [...SERVER_RULES, ...NAME_RULES, ...SCHEMA_RULES, ...RESULT_RULES];

const CLIENTS = CLIENT_IDS.filter((client) => client !== 'generic');
const GRAVEST_FIRST: Effect[] = ['fatal', 'lost', 'altered', 'unsure', 'note'];

/** Without a confirmed rule about tool lists, finding nothing wrong says nothing. */
const hasRules = (client: string): boolean =>
  RULES.some(
    ({ clients, effect, tool, keeps }) =>
      clients.includes(client) && (tool || keeps) && effect !== 'unsure' && effect !== 'note',
  );

/** The tools that set a rule off: none for a rule about the whole server, and undefined where it does not apply. */
function causes({ tool, call, server }: Rule, facts: Facts): string[] | undefined {
  if (server) return server(facts) ? [] : undefined;
  const calls = new Map(facts.trial?.calls?.map((each) => [each.tool, each]));
  const found = facts.tools.filter((each) => {
    const made = calls.get(each.name);
    return tool ? !each.isTooDeep && tool(each, facts) : made && call?.(made, each);
  });
  return found.length > 0 ? found.map(({ name }) => name) : undefined;
}

function judgeClient(
  client: string,
  toolNames: string[],
  applying: [Rule, CompatibilityReason][],
): ClientCompatibility {
  const own = applying.filter(([rule]) => rule.clients.includes(client));
  const reasons = own
    .map(([, reason]) => reason)
    .sort((a, b) => GRAVEST_FIRST.indexOf(a.effect) - GRAVEST_FIRST.indexOf(b.effect));
  const lost = new Set(reasons.flatMap(({ effect, tools }) => (effect === 'lost' ? tools : [])));
  const worst = reasons[0]?.effect;
  const left = worst === 'fatal' ? 0 : toolNames.filter((name) => !lost.has(name)).length;
  const survivingTools = Math.min(left, ...own.map(([rule]) => rule.keeps ?? Infinity));
  let status: ClientStatus = worst === 'unsure' || !hasRules(client) ? 'unknown' : 'ok';
  if (worst === 'lost' || worst === 'altered') status = 'degraded';
  if (worst === 'fatal' || (worst === 'lost' && survivingTools === 0)) status = 'broken';
  return { client, status, reasons, survivingTools, hasRules: hasRules(client) };
}

/** How each client is known to treat a server. Of one that could not be reached or listed, nothing is known. */
export function judgeCompatibility(facts: Facts | undefined, hide: (text: string) => string): ClientCompatibility[] {
  if (!facts || hidesEntries(facts.catalog.tools)) {
    return CLIENTS.map((client) => ({ client, status: 'unknown', reasons: [], survivingTools: 0, hasRules: false }));
  }
  const shown = new Map(facts.tools.map(({ name }) => [name, hide(name)]));
  const applying = RULES.flatMap((rule): [Rule, CompatibilityReason][] => {
    const { id, effect, message, source, date } = rule;
    const tools = causes(rule, facts)?.map((name) => shown.get(name) ?? name);
    return tools ? [[rule, { rule: id, effect, message, tools, source, date }]] : [];
  });
  const toolNames = facts.tools.map(({ name }) => shown.get(name) ?? name);
  return CLIENTS.map((client) => judgeClient(client, toolNames, applying));
}
