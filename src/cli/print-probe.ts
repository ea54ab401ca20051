import { clientName } from '#shared/config/client-names.ts';
import { callLabel, CLIENT_STATUS_LABELS, COMPATIBILITY_CAVEAT, groupByRule, pointsOf } from '#shared/doctor/report.ts';
import { gravestFirst, reportFacts, scoreGrade, summarizeFindings } from '#shared/doctor/report.ts';
import type { ClientCompatibility, Finding, ProbeReport } from '#shared/doctor/report.ts';
import { formatCount, plural, someNames } from '#shared/format.ts';
import { inert, paint, columnWidth, oneLine } from './terminal.ts';

const STYLES = {
  good: 'green',
  ok: 'green',
  fair: 'yellow',
  warning: 'yellow',
  degraded: 'yellow',
  poor: 'red',
  error: 'red',
  broken: 'red',
  info: 'dim',
  unknown: 'dim',
} as const;

const MOST_FINDINGS_OF_A_RULE = 5;
const MOST_TOOLS = 40;
/** The config that most clients take as it is. */
export const USUAL_CLIENT = 'generic';

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', paint('bold', title), ...lines] : [];
const more = (count: number, noun: string): string[] =>
  count > 0 ? [paint('dim', `    and ${plural(count, `more ${noun}`)}; --all shows them`)] : [];

function ruleLines(findings: [Finding, ...Finding[]], all: boolean): string[] {
  const [{ rule, severity, spec }] = findings;
  const points = pointsOf(findings);
  const shown = all ? findings : findings.slice(0, MOST_FINDINGS_OF_A_RULE);
  return [
    `  ${paint(STYLES[severity], severity)} ${paint('bold', rule)}${points > 0 ? ` (-${points})` : ''}`,
    ...shown.flatMap(({ tool, message, evidence: { pointer, excerpt } }) => [
      `    ${oneLine(tool ? `${tool}: ${message}` : message)}`,
      ...(pointer ? [paint('dim', `      at ${oneLine(pointer)}`)] : []),
      ...(excerpt ? [paint('dim', excerpt.replace(/^/gm, '      | '))] : []),
    ]),
    ...more(findings.length - shown.length, 'finding'),
    ...[...new Set(shown.map(({ fix }) => fix))].map((fix) => `    ${paint('cyan', 'Fix:')} ${inert(fix)}`),
    ...(spec && severity !== 'info' ? [paint('dim', `    ${spec}`)] : []),
  ];
}

function toolLines({ tools }: ProbeReport, all: boolean): string[] {
  const shown = all ? tools : gravestFirst(tools).slice(0, MOST_TOOLS);
  const width = columnWidth(shown, 48);
  const rows = shown.map((tool) => {
    const cost = `≈${formatCount(tool.tokens)} tokens`.padStart(13);
    return `  ${paint(STYLES[tool.verdict], tool.verdict.padEnd(7))} ${oneLine(tool.name).padEnd(width)} ${paint('dim', cost)}  ${callLabel(tool)}`.trimEnd();
  });
  return [...rows, ...more(tools.length - shown.length, 'tool')];
}

function clientLines(
  { client, status, reasons, survivingTools }: ClientCompatibility,
  total: number,
  all: boolean,
): string[] {
  const left = total > 0 && status !== 'unknown' ? `${formatCount(survivingTools)} of ${plural(total, 'tool')}` : '';
  const shown = reasons.filter(({ effect }) => all || effect !== 'note');
  const hidden = reasons.length - shown.length;
  const notes = hidden > 0 ? paint('dim', `${left && '  '}(${plural(hidden, 'note')} with --all)`) : '';
  const why = shown.flatMap(({ message, tools, source, date }) => [
    `      ${message}${tools.length > 0 ? paint('dim', ` (${oneLine(someNames(tools))})`) : ''}`,
    ...(all ? [paint('dim', `        ${source} (${date ?? 'undated'})`)] : []),
  ]);
  return [
    `  ${clientName(client).padEnd(15)} ${paint(STYLES[status], CLIENT_STATUS_LABELS[status].padEnd(17))} ${left}${notes}`.trimEnd(),
    ...why,
  ];
}

function configLines({ configs }: ProbeReport, all: boolean): string[] {
  const shown = Object.entries(configs).filter(([client]) => all || client === USUAL_CLIENT);
  const texts = shown.flatMap(([client, text]) => [
    ...(all ? [paint('dim', `# ${clientName(client)}`)] : []),
    inert(text.trimEnd()),
  ]);
  return all || texts.length === 0
    ? texts
    : [...texts, paint('dim', "For one client's own format: sonde export TARGET --client ID")];
}

/** A report for a person at a terminal. Without `all`, long lists are cut short. */
export function probeText(report: ProbeReport, all: boolean): string {
  const { serverName, score, findings, compatibility, server, counts } = report;
  const grade = paint(['bold', STYLES[scoreGrade(score)]], `${score}/100`);
  const clients = compatibility.flatMap((each) => clientLines(each, counts.tools, all));
  return [
    `${paint('bold', oneLine(serverName))}  ${grade}  ${summarizeFindings(findings)}`,
    paint('dim', oneLine(reportFacts(report).join(' · '))),
    ...section(
      'Findings',
      groupByRule(findings).flatMap((group) => ruleLines(group, all)),
    ),
    ...section('Tools', toolLines(report, all)),
    ...section('Clients', server ? [...clients, paint('dim', `  ${COMPATIBILITY_CAVEAT}`)] : []),
    ...section('Config', server ? configLines(report, all) : []),
  ].join('\n');
}
