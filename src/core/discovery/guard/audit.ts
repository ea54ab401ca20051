import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { dataPath } from '#core/paths.ts';
import { Redactor } from '#core/secrets/redactor.ts';
import { messageOf, SondeError } from '#shared/problem.ts';
import { secretReference } from '#shared/secrets.ts';
import type { ServerSpec } from '#shared/server.ts';

const MAX_LOG_BYTES = 10_000_000;

/** Letters and digits at random: a key that no name gives away. */
const OPAQUE = /(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{16,}/gi;

interface AuditEvent {
  tool: string;
  decision: 'launched' | 'refused';
  server: string;
  /** Absent when it was refused before there was a command. */
  spec?: ServerSpec;
  reason?: string;
}

/** Records a launch before it happens, or a refusal. Throws if it cannot, so that nothing runs unrecorded. */
export function audit({ spec, ...event }: AuditEvent): void {
  const target = spec?.url
    ? { url: spec.url, headers: Object.keys(spec.headers) }
    : spec && { command: spec.command, args: spec.args, cwd: spec.cwd, env: Object.keys(spec.env) };
  // One argument can hold a whole command line, with secrets of its own.
  const words = spec && { ...spec, args: [spec.command ?? '', ...spec.args].flatMap((arg) => arg.split(/[\s'"]+/)) };
  const redacted = Redactor.forServers(spec && words ? [spec, words] : []).redactValue({ ...event, ...target });
  const line = JSON.stringify({ version: 1, time: new Date(), ...redacted }, (_, value: unknown) =>
    typeof value === 'string' ? value.replace(OPAQUE, secretReference('unnamed')) : value,
  );
  const path = dataPath('audit.jsonl');
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_LOG_BYTES) {
      renameSync(path, dataPath(`audit-${Date.now()}.jsonl`));
    }
    appendFileSync(path, `${line}\n`, { mode: 0o600 });
  } catch (cause) {
    const message = `Nothing was started, because the audit log could not be written: ${messageOf(cause)}`;
    const fix = 'Free some disk space or make the folder writable, or set SONDE_HOME to another folder.';
    throw new SondeError({ code: 'cannot-audit', message, fix }, { cause });
  }
}
