import fc from 'fast-check';
import { expect, it } from 'vitest';
import { policyOf } from './policy.ts';

it('opens each directive only to what is declared for it', () => {
  const { csp, origins, withheld } = policyOf({
    csp: { connectDomains: ['wss://live.example.com', '*'], resourceDomains: ['*.example.org'] },
    permissions: { camera: {} },
  });
  expect(csp).toContain('connect-src data: blob: wss://live.example.com;');
  expect(csp).toContain('img-src data: blob: https://*.example.org;');
  expect(csp).toContain("frame-src 'none';");
  expect(origins).toEqual(['wss://live.example.com', '*.example.org']);
  expect(withheld).toEqual(['camera', '"*"']);
});

it('lets no declared text add a directive, a keyword or a scheme', () => {
  const piece = fc.constantFrom(
    'https://',
    'a.example',
    ';',
    ' ',
    ',',
    "'self'",
    '*',
    '\n',
    'file:',
    '/',
    'sonde-app:',
  );
  const entries = fc.array(fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join('')));
  const plain = new Set(policyOf({}).csp.split(/[; ]+/));
  fc.assert(
    fc.property(entries, (declared) => {
      const { csp } = policyOf({ csp: { connectDomains: declared, frameDomains: declared } });
      expect(csp.split(/[;,\n]/)).toHaveLength(policyOf({}).csp.split(';').length);
      for (const word of csp.split(/[; ]+/)) if (!plain.has(word)) expect(word).toMatch(/^https:\/\/[a-z][\w.:*/-]*$/);
    }),
  );
});
