import { expect, test } from 'vitest';
import { junitXml } from './junit.ts';

test('counts cases, and keeps hostile text as text', () => {
  const failure = { message: 'a "b"\n<c>', details: '\x1b[31m]]> & \ud800 😀' };
  const xml = junitXml([
    {
      name: 'one',
      seconds: 1.5,
      properties: { score: 80 },
      cases: [{ name: 'passes' }, { name: 'fails', failure }, { name: 'later', skipped: 'not asked for' }],
    },
  ]);
  expect(xml).toBe(`<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="1" errors="0" skipped="1">
<testsuite name="one" tests="3" failures="1" errors="0" skipped="1" time="1.500">
<properties><property name="score" value="80"/></properties>
<testcase name="passes" classname="one"/>
<testcase name="fails" classname="one"><failure message="a &#34;b&#34;&#10;&#60;c&#62;">\\u001b[31m]]&#62; &#38; \\ud800 😀</failure></testcase>
<testcase name="later" classname="one"><skipped message="not asked for"/></testcase>
</testsuite>
</testsuites>
`);
});
