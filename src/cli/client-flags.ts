import { type Command, InvalidArgumentError, Option } from 'commander';
import { asObject, asString, isObject, type JsonObject } from '#shared/catalog.ts';
import {
  ALL_FEATURES,
  type ClientFeature,
  elicitationDefaults,
  LOG_LEVELS,
  type LogLevel,
} from '#shared/client-settings.ts';
import { jsonAt, jsonEntries, jsonObject, tryParseJson } from '#shared/json-text.ts';
import type { ServerSpec } from '#shared/server.ts';
import { setLogLevel } from '#core/connection/client-features/live.ts';
import { type Ask, type Question, Refusal } from '#core/connection/client-features/question.ts';
import type { ConnectOptions, Connection } from '#core/connection/connection.ts';
import { collect } from './flags.ts';
import { note } from './terminal.ts';

export interface ClientOptions {
  capabilities?: ClientFeature[];
  root?: string[];
  answer?: string[];
  logLevel?: LogLevel;
}

function featureList(text: string): ClientFeature[] {
  const names = text === 'none' ? [] : text.split(',').map((name) => name.trim() as ClientFeature);
  if (names.every((name) => ALL_FEATURES.includes(name))) return names;
  throw new InvalidArgumentError(`It must be "none", or some of ${ALL_FEATURES.join(',')}.`);
}

/** Adds the flags of a verb that makes one request. */
export function withClient(command: Command): Command {
  return command
    .optionsGroup('As a client:')
    .option('--answer <text>', "the answer to the server's next question; can be repeated", collect)
    .option('--root <folder>', 'a root to offer; can be repeated', collect)
    .option('--capabilities <list>', `declare exactly these: none, or some of ${ALL_FEATURES.join(',')}`, featureList)
    .addOption(new Option('--log-level <level>', "print the server's log from this level up").choices(LOG_LEVELS))
    .optionsGroup('Options:');
}

function resultFor({ method, params }: Question, answer: string): string {
  if (method === 'sampling/createMessage') {
    const content = { type: 'text', text: answer };
    return JSON.stringify({ role: 'assistant', content, model: 'sonde', stopReason: 'endTurn' });
  }
  if (answer === 'decline' || answer === 'cancel') return JSON.stringify({ action: answer });
  const fields = answer === 'accept' ? '{}' : answer;
  if (!isObject(tryParseJson(fields)))
    throw new Refusal('--answer does not fit an elicitation.', 'Give accept, decline, cancel or a JSON object.');
  const schema = jsonAt(params, ['requestedSchema']);
  const members = [elicitationDefaults(schema ?? '{}'), fields].flatMap(jsonEntries);
  return jsonObject({ action: '"accept"', content: schema && jsonObject(Object.fromEntries(members)) });
}

function answerInTurn(answers: string[]): Ask {
  const left = [...answers];
  return async (question) => {
    const { message, url } = asObject(tryParseJson(question.params));
    note([`The server asks: ${asString(message) ?? question.method}`, asString(url)].filter(Boolean).join(' '));
    const answer = left.shift();
    if (answer !== undefined) return resultFor(question, answer);
    throw new Refusal('The server asked a question, and no --answer is left.', 'Pass one --answer for each question.');
  };
}

function printLog(method: string, { level, logger, data }: JsonObject): void {
  if (method !== 'notifications/message') return;
  note(`[${[level, logger].filter(Boolean).join(' ')}] ${asString(data) ?? JSON.stringify(data)}`);
}

export function clientFlags(spec: ServerSpec, flags: ClientOptions): ConnectOptions & { spec: ServerSpec } {
  const { capabilities, root, answer, logLevel } = flags;
  const options = { ...spec.options, ...(root && { roots: root }) };
  if (capabilities)
    options.client = { ...options.client, without: ALL_FEATURES.filter((name) => !capabilities.includes(name)) };
  return {
    spec: { ...spec, options },
    offers: capabilities ?? (answer ? ['form', 'url', 'sampling'] : []),
    ask: answerInTurn(answer ?? []),
    onNotification: logLevel && printLog,
  };
}

export async function startLogging(connection: Connection, { logLevel }: ClientOptions): Promise<void> {
  if (!logLevel) return;
  if (connection.identity.capabilities.logging) await setLogLevel(connection, logLevel);
  else note('The server does not declare logging.');
}
