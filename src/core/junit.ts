import { unicodeEscape } from '#shared/text.ts';

export interface JunitCase {
  name: string;
  seconds?: number;
  /** `message` is one line; `details` may be many. */
  failure?: { message: string; details?: string };
  /** Why it did not run. */
  skipped?: string;
  output?: string;
}

export interface JunitSuite {
  name: string;
  seconds?: number;
  properties?: Record<string, string | number>;
  cases: JunitCase[];
}

/** XML 1.0 cannot hold these, not even as character references. */
const FORBIDDEN = /[^\t\n\r\x20-\x7e\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escape(text: string, special: RegExp): string {
  return text.replace(FORBIDDEN, unicodeEscape).replace(special, (char) => `&#${char.charCodeAt(0)};`);
}

const textNode = (text = ''): string => escape(text, /[<>&\r]/g);

function element(name: string, attributes: Record<string, string | number | undefined>, content = ''): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escape(String(value), /[<>&"\t\n\r]/g)}"`);
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

const lines = (elements: string[]): string => (elements.length > 0 ? `\n${elements.join('\n')}\n` : '');

function totals(cases: JunitCase[]): Record<string, number> {
  return {
    tests: cases.length,
    failures: cases.filter(({ failure }) => failure).length,
    errors: 0,
    skipped: cases.filter(({ skipped }) => skipped !== undefined).length,
  };
}

function caseElement({ name, seconds, failure, skipped, output }: JunitCase, classname: string): string {
  const children = [
    failure && element('failure', { message: failure.message }, textNode(failure.details)),
    skipped !== undefined && element('skipped', { message: skipped }),
    output && element('system-out', {}, textNode(output)),
  ];
  return element('testcase', { name, classname, time: seconds?.toFixed(3) }, children.filter(Boolean).join(''));
}

function suiteElement({ name, seconds, properties = {}, cases }: JunitSuite): string {
  const listed = Object.entries(properties).map(([key, value]) => element('property', { name: key, value }));
  const children = [
    ...(listed.length > 0 ? [element('properties', {}, listed.join(''))] : []),
    ...cases.map((each) => caseElement(each, name)),
  ];
  return element('testsuite', { name, ...totals(cases), time: seconds?.toFixed(3) }, lines(children));
}

/** A JUnit report, as CI systems read it. */
export function junitXml(suites: JunitSuite[]): string {
  const root = element('testsuites', totals(suites.flatMap(({ cases }) => cases)), lines(suites.map(suiteElement)));
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n`;
}
