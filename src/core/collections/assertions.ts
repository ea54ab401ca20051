import { jsonContains, jsonMatches } from '#shared/collections/json-match.ts';
import { type Assertion, type AssertionResult, type Check, describeAssertion } from '#shared/collections/model.ts';
import { type Answer, errorMessageOf } from '#shared/collections/save-as-test.ts';
import { expandJson, expandText, type Scope, textOf } from '#shared/collections/variables.ts';
import { formatDuration } from '#shared/format.ts';
import { jsonAt, prettyJson } from '#shared/json-text.ts';
import { messageOf } from '#shared/problem.ts';
import { escapeRegExp } from '#shared/text.ts';
import { select, type Selection, withinTimeLimit } from './select.ts';

export interface Evidence extends Answer {
  latencyMs: number;
  /** The tool's output schema as JSON text. It is a function, since few requests need the list of tools. */
  outputSchema: () => Promise<string | undefined>;
}

type Failure = Pick<AssertionResult, 'message' | 'diff'>;
type Checker = (
  assertion: Assertion,
  evidence: Evidence,
  scope: Scope,
) => Failure | undefined | Promise<Failure | undefined>;

const MAX_LISTED_VIOLATIONS = 10;

function atPath(
  message: string,
  passes: (found: Required<Selection>, expected: string) => boolean,
  expand = expandJson,
): Checker {
  return ({ path = '$', valueText = 'null' }, evidence, scope) => {
    const expected = expand(valueText, scope);
    const { values, text } = select(evidence.text, expandText(path, scope));
    if (text !== undefined && passes({ values, text }, expected)) return undefined;
    const diff = { expected: prettyJson(expected), actual: prettyJson(text ?? evidence.text) };
    return { message: text === undefined ? `The result has nothing at ${path}.` : message, diff };
  };
}

const CHECKERS: Record<Check, Checker> = {
  success: (_, evidence) => (evidence.outcome === 'ok' ? undefined : { message: errorMessageOf(evidence) }),
  error: (_, { outcome }) => (outcome === 'ok' ? { message: 'The call succeeded.' } : undefined),
  equals: atPath('The value differs.', ({ text }, expected) => jsonMatches(expected, text)),
  contains: atPath('The value does not contain it.', ({ values }, expected) =>
    values.some((value) => jsonContains(value, expected)),
  ),
  matches: atPath(
    'The value does not match.',
    ({ values }, pattern) =>
      withinTimeLimit(() => values.some((value) => new RegExp(textOf(pattern)).test(textOf(value)))),
    (pattern, scope) => JSON.stringify(expandText(textOf(pattern), scope, escapeRegExp)),
  ),
  async fitsOutputSchema(_, evidence) {
    const [schema, value] = [await evidence.outputSchema(), jsonAt(evidence.text, ['structuredContent'])];
    if (schema === undefined) return { message: 'The server lists no output schema for this tool.' };
    if (value === undefined) return { message: 'The result has no structuredContent.' };
    const { validateValue } = await import('../schema/validate.ts');
    const validation = await validateValue(schema, value);
    if ('problem' in validation) return { message: validation.problem.message };
    if (validation.valid) return undefined;
    const listed = validation.errors.slice(0, MAX_LISTED_VIOLATIONS);
    return { message: listed.map(({ pointer, message }) => `${pointer || 'The value'} ${message}`).join('; ') };
  },
  latencyUnderMs: ({ valueText }, { latencyMs }) =>
    latencyMs < Number(valueText) ? undefined : { message: `It took ${formatDuration(latencyMs)}.` },
};

/** A request that does not say that it should fail must succeed. */
export async function checkAssertions(
  expect: Assertion[],
  evidence: Evidence,
  scope: Scope,
): Promise<AssertionResult[]> {
  const statesOutcome = expect.some(({ check }) => check === 'success' || check === 'error');
  // In an expected value a secret is a wildcard, so it is not looked up.
  const withoutSecrets = { ...scope, secret: undefined };
  const results: AssertionResult[] = [];
  for (const assertion of statesOutcome ? expect : [{ check: 'success' as const }, ...expect]) {
    let failure: Failure | undefined;
    try {
      failure = await CHECKERS[assertion.check](assertion, evidence, withoutSecrets);
    } catch (error) {
      failure = { message: messageOf(error) };
    }
    results.push({ label: describeAssertion(assertion), passed: !failure, ...failure });
  }
  return results;
}
