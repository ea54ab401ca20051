import { createContext, Script } from 'node:vm';
import { compile, type JSONValue } from 'json-p3';
import { asObject } from '#shared/catalog.ts';
import { jsonChildren, tryParseJson } from '#shared/json-text.ts';
import { InputError, messageOf } from '#shared/problem.ts';

const TIME_LIMIT_MS = 5000;
const timed = { script: new Script('work()'), context: createContext({}) };

/** Stops work that runs a user's regular expression, which could otherwise hold the thread for ever. */
export function withinTimeLimit<Value>(work: () => Value): Value {
  timed.context.work = work;
  try {
    return timed.script.runInContext(timed.context, { timeout: TIME_LIMIT_MS }) as Value;
  } catch (error) {
    if (asObject(error).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    const fix = 'Look in its pattern for nested repeats, such as (a+)+.';
    throw new InputError({ code: 'pattern-too-slow', message: 'The check was stopped after 5 seconds.', fix });
  } finally {
    timed.context.work = undefined;
  }
}

/** Why this is not a JSONPath, if it is not. */
export function pathFault(path: string): string | undefined {
  try {
    compile(path);
    return undefined;
  } catch (error) {
    return `is not a JSONPath (${messageOf(error)}). Write one such as $.structuredContent.id`;
  }
}

/** Many servers answer with JSON inside a text block. Each such block gains a `json` member that holds it parsed. */
function withParsedText(result: string): string {
  const list = jsonChildren(result).find(({ key }) => key === 'content' || key === 'contents');
  let [extended, copied] = ['', 0];
  for (const { start, end } of list ? jsonChildren(result, list.start) : []) {
    const { text } = asObject(JSON.parse(result.slice(start, end)));
    if (typeof text !== 'string' || tryParseJson(text) === undefined) continue;
    extended += `${result.slice(copied, start + 1)}"json":${text},`;
    copied = start + 1;
  }
  return extended + result.slice(copied);
}

export interface Selection {
  /** Each as exact JSON text. */
  values: string[];
  /** The one value of a path such as `$.a[0]`, or an array of all that a wildcard or a filter found. */
  text?: string;
}

/** Runs an RFC 9535 JSONPath on the parsed result, then takes what it found from the text, so that no digit is lost. */
export function select(resultText: string, path: string): Selection {
  const text = /\bjson\b/.test(path) ? withParsedText(resultText) : resultText;
  const query = compile(path);
  const find = (): (string | number)[][] => query.query(JSON.parse(text) as JSONValue).locations();
  const children = new Map<number, Map<string | number, { start: number; end: number }>>();
  const values = (query.singularQuery() ? find() : withinTimeLimit(find)).map((location) => {
    let span = { start: 0, end: text.length };
    for (const key of location) {
      if (!children.has(span.start))
        children.set(span.start, new Map(jsonChildren(text, span.start).map((child) => [child.key, child])));
      span = children.get(span.start)?.get(key) ?? span;
    }
    return text.slice(span.start, span.end);
  });
  return { values, text: query.singularQuery() ? values[0] : `[${values.join()}]` };
}
