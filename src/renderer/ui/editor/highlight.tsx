import type { ReactNode } from 'react';

const JSON_TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|"[^]*|-?\d[\d.eE+-]*|true|false|null/g;

/** JSON text as coloured spans. A string that is cut off stays a string. */
export function highlightJson(text: string): ReactNode[] {
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: whole, 1: quoted, 2: colon, index } of text.matchAll(JSON_TOKEN)) {
    const token = quoted ?? whole;
    parts.push(
      text.slice(end, index),
      <span key={index} className={colon ? 'text-accent' : token[0] === '"' ? 'text-ok' : 'text-warn'}>
        {token}
      </span>,
    );
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}
