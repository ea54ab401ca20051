import type { CallToolResult, InputRequiredResult, Tool, ToolAnnotations } from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Redactor } from '#core/secrets/redactor.ts';
import { InputError } from '#shared/problem.ts';
import type { Progress } from '#shared/reply.ts';
import type { Session } from './session.ts';

/** What a tool has for the length of one call. */
export interface CallContext {
  tool: string;
  session: Session;
  signal: AbortSignal;
  /** Add each server's secrets to it. Errors pass through it. */
  redactor: Redactor;
  /** As the client wrote them. */
  argumentsText: string;
  progress(progress: Progress): void;
  /** Whether the client can put a form to its user. */
  canElicit: boolean;
  /** The user's answers and their state, when the call is repeated with them. */
  answers: { responses: Record<string, unknown> | undefined; state: unknown };
}

/** A result whose members are JSON text, so that the values in them stay exact. */
export interface ExactResult {
  exact: Partial<Record<keyof CallToolResult, string>>;
}

export type Outcome = ExactResult | InputRequiredResult;

export interface SondeTool {
  definition(): Tool;
  name: string;
  run(args: unknown, context: CallContext): Promise<Outcome>;
}

interface ToolSource<Input extends z.ZodType> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  input: Input;
  run(input: z.output<Input>, context: CallContext): Promise<Outcome>;
}

/** For a tool that starts servers, which can do whatever their user can. */
export const RUNS_PROGRAMS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: true,
  idempotentHint: false,
  openWorldHint: true,
};

export function badInput(message: string, fix: string): InputError {
  return new InputError({ code: 'bad-input', message, fix });
}

/** Some clients show a model only the text and some only the structured content, so by default both say the same. */
export function structuredResult(structuredText: string, texts = [structuredText]): ExactResult {
  const content = JSON.stringify(texts.map((text) => ({ type: 'text', text })));
  return { exact: { content, structuredContent: structuredText } };
}

export function defineTool<Input extends z.ZodType>({ input, run, ...described }: ToolSource<Input>): SondeTool {
  return {
    name: described.name,
    definition() {
      // Several clients reject `$schema` and `propertyNames`, and neither says anything here.
      const override = ({ jsonSchema }: { jsonSchema: { propertyNames?: unknown } }): void =>
        void delete jsonSchema.propertyNames;
      const inputSchema = z.toJSONSchema(input, { override });
      delete inputSchema.$schema;
      return { ...described, inputSchema: inputSchema as Tool['inputSchema'] };
    },
    async run(args, context) {
      const { data, error } = input.safeParse(args);
      if (error)
        throw badInput(
          `The arguments are not valid:\n${z.prettifyError(error)}`,
          "Check them against the tool's schema.",
        );
      return run(data, context);
    },
  };
}
