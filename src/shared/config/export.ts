import type { ClientId } from './client-names.ts';
import type { Shell } from './command-line.ts';

export const EXPORT_FORMS = ['file', 'command', 'link'] as const;
export type ExportForm = (typeof EXPORT_FORMS)[number];

export interface ExportOptions {
  /** File text by default. */
  form?: ExportForm;
  /** What a command is quoted for. The user's shell by default. */
  shell?: Shell;
  /** Writes a variable in place of each secret that a server holds by value. */
  placeholders?: boolean;
  /** Reads none of this machine's variables, not even to write out `${HOME}` for a client that expands nothing. */
  withoutHostEnv?: boolean;
}

export interface ExportRemarks {
  /** What was changed on the way, and what the client cannot express. */
  notes: string[];
  /** The names of the secrets that are written out by value. */
  secrets: string[];
}

export interface ExportedConfig extends ExportRemarks {
  client: ClientId;
  text: string;
  /** What to call the text when it is saved. */
  fileName: string;
}

export interface ChangePreview extends ExportRemarks {
  file: string;
  /** Unified, with secrets redacted. Empty when the file already says the same. */
  diff: string;
}

export interface AppliedChange {
  id: string;
  file: string;
  /** Null when the change made the file. */
  backup: string | null;
}
