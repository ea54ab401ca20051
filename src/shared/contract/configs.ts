import { z } from 'zod';
import type { ClientId } from '../config/client-names.ts';
import { type Shell, SHELLS } from '../config/command-line.ts';
import {
  type AppliedChange,
  type ChangePreview,
  EXPORT_FORMS,
  type ExportedConfig,
  type ExportForm,
} from '../config/export.ts';
import type { Problem } from '../problem.ts';
import { serverSpecSchema } from '../server-schema.ts';
import type { ServerSpec } from '../server.ts';
import { takes } from './index.ts';

export interface ClientSummary {
  id: ClientId;
  forms: ExportForm[];
  hasUserFile: boolean;
  hasProjectFile: boolean;
}

export interface Pasted {
  /** Set when the text is the path of a config file, which is then imported where it lies. */
  file?: string;
  servers: { spec: ServerSpec; checks: Problem[] }[];
  problems: Problem[];
}

export interface FoundFile {
  file: string;
  client: string;
  names: string[];
  problems: Problem[];
}

export interface PlannedChange extends ChangePreview {
  /** For `apply`. Only the latest plan can be applied. */
  planId: number;
}

/** Servers of the sidebar by their ids, or any others by their specs. */
const selection = {
  servers: z.array(z.union([z.string(), serverSpecSchema])),
  client: z.string(),
  placeholders: z.boolean(),
};

export const channels = {
  clients: takes(z.void()).gives<{ clients: ClientSummary[]; shell: Shell }>(),
  readPasted: takes(z.string()).gives<Pasted>(),
  find: takes(z.object({ projectDir: z.string().optional() })).gives<FoundFile[]>(),
  pickProject: takes(z.void()).gives<string | undefined>(),
  checks: takes(z.string()).gives<Problem[]>(),
  export: takes(z.object({ ...selection, form: z.enum(EXPORT_FORMS), shell: z.enum(SHELLS) })).gives<ExportedConfig>(),
  /** Asks where. Gives the path, unless the user cancels. */
  save: takes(z.object({ text: z.string(), fileName: z.string() })).gives<string | undefined>(),
  planInstall: takes(z.object({ ...selection, projectDir: z.string().optional() })).gives<PlannedChange>(),
  /** Plans to move a server's local override into its file. */
  planWrite: takes(z.string()).gives<PlannedChange>(),
  apply: takes(z.number()).gives<AppliedChange>(),
  /** The latest change, unless one is named. */
  undo: takes(z.object({ id: z.string().optional() })).gives<AppliedChange>(),
};

declare module './index.ts' {
  interface Contract {
    configs: typeof channels;
  }
}
