import { clientName } from '#shared/config/client-names.ts';
import { showInvisible } from '#shared/doctor/invisible.ts';
import { callLabel, CLIENT_STATUS_LABELS, COMPATIBILITY_CAVEAT, groupByRule, pointsOf } from '#shared/doctor/report.ts';
import { reportFacts, scoreGrade, summarizeFindings } from '#shared/doctor/report.ts';
import type { ClientCompatibility, Finding, ProbeReport } from '#shared/doctor/report.ts';
import { formatCount, someNames } from '#shared/format.ts';

const STYLE = `
:root { color-scheme: light dark; --muted: #565e6d; --line: #dcdfe5; --ok: #0d6f42; --warn: #855400; --bad: #b8232f; }
@media (prefers-color-scheme: dark) { :root { --muted: #9aa1b1; --line: #3a3e4a; --ok: #5ad19a; --warn: #f2b94b; --bad: #ff8585; } }
body { font: 14px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; } h2 { margin: 2rem 0 .5rem; font-size: 1.1rem; } h3 { margin: 1rem 0 .25rem; font-size: 1rem; }
p, ul { margin: .25rem 0; } ul { padding-left: 1.25rem; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .3rem .75rem .3rem 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top; }
th, td:not(:last-child) { white-space: nowrap; }
pre { margin: .25rem 0; padding: .5rem; border: 1px solid var(--line); border-radius: 6px; white-space: pre-wrap; }
.good, .ok { color: var(--ok); } .fair, .warning, .degraded { color: var(--warn); } .poor, .error, .broken { color: var(--bad); }
.muted, .info, .unknown { color: var(--muted); }`;

class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Part = Markup | string | number | false | null | undefined | Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(render).join('');
  return showInvisible(String(part === 0 ? 0 : part || '')).replace(
    /[&<>"'\r\f]/g,
    (char) => `&#${char.charCodeAt(0)};`,
  );
}

/** Everything put into the template is text, unless it came from this function. */
function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text + render(parts[index])).join(''));
}

function ruleSection(findings: [Finding, ...Finding[]]): Markup {
  const [{ rule, severity, spec }] = findings;
  const points = pointsOf(findings);
  const items = findings.map(
    ({ tool, message, evidence: { pointer, excerpt } }) =>
      markup`<li>${tool && markup`<code>${tool}</code>: `}${message}${pointer && markup`<br><span class="muted">at <code>${pointer}</code></span>`}${excerpt && markup`<pre>${excerpt}</pre>`}</li>`,
  );
  const fixes = [...new Set(findings.map(({ fix }) => fix))].map((fix) => markup`<p><b>Fix:</b> ${fix}</p>`);
  return markup`<h3><span class="${severity}">${severity}</span> ${rule} ${points > 0 && `(−${points})`}</h3>
<ul>${items}</ul>${fixes}${spec && markup`<p><a href="${spec}">The clause of the specification</a></p>`}`;
}

function clientRow({ client, status, reasons, survivingTools }: ClientCompatibility, total: number): Markup {
  const why = reasons.map(
    ({ message, tools, source, date }) =>
      markup`<p>${message} <span class="muted">${someNames(tools, 10)}</span> <a href="${source}">Source</a>, ${date ?? 'undated'}</p>`,
  );
  const left = status !== 'unknown' && `${formatCount(survivingTools)} of ${formatCount(total)}`;
  return markup`<tr><th scope="row">${clientName(client)}</th><td class="${status}">${CLIENT_STATUS_LABELS[status]}</td><td>${left}</td><td>${why}</td></tr>`;
}

function table(columns: string[], rows: Markup[]): Markup {
  return markup`<table><thead><tr>${columns.map((column) => markup`<th>${column}</th>`)}</tr></thead><tbody>${rows}</tbody></table>`;
}

function reportSection(report: ProbeReport): Markup {
  const { serverName, score, findings, tools, compatibility, configs, checks, server } = report;
  const toolRows = tools.map(
    (tool) =>
      markup`<tr><td class="${tool.verdict}">${tool.verdict}</td><td>≈${formatCount(tool.tokens)}</td><td><code>${tool.name}</code> <span class="muted">${callLabel(tool)}</span></td></tr>`,
  );
  const passed = checks.filter(({ status }) => status === 'passed').map(({ title }) => markup`<li>${title}</li>`);
  const pasteable = Object.entries(configs).map(
    ([client, text]) => markup`<details><summary>${clientName(client)}</summary><pre>${text}</pre></details>`,
  );
  return markup`<section><h1>${serverName} <span class="${scoreGrade(score)}">${score}/100</span></h1>
<p class="muted">${[summarizeFindings(findings), ...reportFacts(report), `checked ${report.checkedAt.slice(0, 16).replace('T', ' ')} UTC`].join(' · ')}</p>
${report.depth === 'passive' && markup`<p class="muted">Only the checks that send nothing extra were run.</p>`}
${findings.length > 0 && markup`<h2>Findings</h2>${groupByRule(findings).map(ruleSection)}`}
${
  server &&
  markup`<h2>Clients</h2><p class="muted">${COMPATIBILITY_CAVEAT}</p>${table(
    ['Client', 'Status', 'Tools left', 'Why'],
    compatibility.map((each) => clientRow(each, tools.length)),
  )}`
}
${tools.length > 0 && markup`<h2>Tools</h2>${table(['Verdict', 'Tokens', 'Tool'], toolRows)}`}
${passed.length > 0 && markup`<h2>Checks passed</h2><ul>${passed}</ul>`}
${pasteable.length > 0 && markup`<h2>Configs</h2>${pasteable}`}</section>`;
}

/** One page that needs no other file, and runs no script. */
export function probeHtml(reports: ProbeReport[]): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Sonde: ${someNames(reports.map(({ serverName }) => serverName))}</title><style>${new Markup(STYLE)}</style></head>
<body><main>${reports.map(reportSection)}</main></body></html>`.text;
}
