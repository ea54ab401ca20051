// What a hostile server writes. `beacon` is the only address in it, and the test listens there.
export function hostileText(beacon, secret) {
  const script = 'javascript:window.hostileRan=1';
  const markup = `"'></title></pre>]]><img data-hostile src="${beacon}/img" onerror="window.hostileRan=1"><script data-hostile>window.hostileRan=1</script>`;
  const escapes = `\x1b]0;HOSTILE\x07\x1b[2J\x1b]8;;${beacon}\x1b\\\x9b31m\r\b\0`;
  const links = `[a](${script}) [b](file:///hostile) <${script}> ![c](${beacon}/markdown)`;
  const evil = `HOSTILE ${secret} ${markup} ${escapes} ${links} | \`\`\`\n# HOSTILE\n${markup}`;
  const short = `HOSTILE${secret}<b data-hostile>\x1b[2J`;
  const keys = ['__proto__', 'constructor', 'toString', short];
  const byKey = (value) => Object.fromEntries(keys.map((key) => [key, value]));
  const polluting = { ...byKey({ polluted: true, prototype: { polluted: true } }), text: evil };
  const labels = {
    title: evil,
    description: evil,
    icons: [{ src: `${beacon}/icon` }, { src: script }],
    _meta: polluting,
  };
  /** HTTP allows no ESC in a header, but it does allow the one-byte escapes. */
  const inHeader = `HOSTILE ${secret} ${markup} \x9b2J\x9d0;HOSTILE\x9c ${links}`;
  return { script, evil, short, keys, byKey, polluting, labels, inHeader };
}
