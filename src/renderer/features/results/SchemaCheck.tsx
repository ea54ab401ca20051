import { type ReactElement, useEffect, useState } from 'react';
import { argumentsOf } from '#shared/form/arguments.ts';
import type { SchemaViolation } from '#shared/schema/validation.ts';
import { api } from '#renderer/app/api.ts';
import { useRequest } from '#renderer/app/use-request.ts';
import type { SchemaFormProps } from '#renderer/ui/form/SchemaForm.tsx';
import { ProblemView } from '#renderer/ui/states.tsx';

const TYPING_PAUSE_MS = 400;

function violationLines(root: string, errors: SchemaViolation[]): string {
  return errors.map(({ pointer, message }) => `${pointer.slice(0, 200) || root} ${message.slice(0, 400)}`).join('\n');
}

/** How a call's structured content stands against the tool's `outputSchema`. It never replaces the result. */
export function OutputCheck({ callId }: { callId: string }): ReactElement | null {
  const { value: check } = useRequest([callId], () => api.results.checkOutput(callId));
  if (!check) return null;
  if ('problem' in check) return <ProblemView tone="warn" problem={check.problem} className="mb-2 text-sm" />;
  if (check.valid) return <p className="pb-2 text-sm text-ok">✓ matches outputSchema</p>;
  const problem = {
    code: 'output-mismatch',
    message: 'The result does not match outputSchema, so clients that check it will reject it.',
    fix: '',
    details: violationLines('structuredContent', check.errors),
  };
  return <ProblemView tone="warn" problem={problem} className="mb-2 text-sm [&_pre]:max-h-16" />;
}

/** Warns, once typing pauses, where arguments written as JSON fail their schema. */
export function ArgumentsCheck({ schemaText, draft }: Omit<SchemaFormProps, 'onChange'>): ReactElement | null {
  const [warning, setWarning] = useState<{ about: unknown; text: string }>();
  useEffect(() => {
    if (draft?.mode !== 'json') return;
    const timer = setTimeout(async () => {
      const written = argumentsOf(schemaText, draft);
      if ('error' in written) return;
      const check = await api.results.validate({ schemaText, valueText: written.text });
      if ('errors' in check) setWarning({ about: draft, text: violationLines('arguments', check.errors.slice(0, 3)) });
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [schemaText, draft]);
  if (!warning || warning.about !== draft) return null;
  return (
    <output className="shrink-0 text-sm wrap-anywhere whitespace-pre-line text-warn">
      {`Fails the schema, and is sent as written:\n${warning.text}`}
    </output>
  );
}
