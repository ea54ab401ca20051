import type { FetchLike } from '@modelcontextprotocol/client';
import { asObject, asString } from '#shared/catalog.ts';
import type { HttpExchange } from '#shared/frame.ts';
import { tryParseJson } from '#shared/json-text.ts';
import { InputError, type Problem, SondeError } from '#shared/problem.ts';
import { type SignInStep, STEP_TITLES, type StepExchange, type StepId } from '#shared/sign-in.ts';
import { readBody } from '#core/wire/http/bodies.ts';
import type { Channel } from '#core/wire/http/channel.ts';
import { isTooLarge } from '#core/wire/held-bytes.ts';
import { explainStep } from './explain.ts';
import type { AuthHooks } from './hooks.ts';

const REQUEST_TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 1_000_000;
const SECRET_FIELDS = /^(?:\w+_token|client_secret|client_assertion|code|code_verifier|token)$/;

/** The record of one sign-in. It runs each step, and keeps the requests that the SDK makes in it. */
export class Steps {
  readonly signal: AbortSignal;
  readonly #steps: SignInStep[] = [];
  readonly #channel: Channel;
  readonly #hooks: AuthHooks;

  constructor(channel: Channel, hooks: AuthHooks, signal: AbortSignal) {
    this.#channel = channel;
    this.#hooks = hooks;
    this.signal = signal;
  }

  add(id: StepId, state: SignInStep['state'], summary = '', exchanges: StepExchange[] = []): void {
    this.#steps.push({ id, state, summary, exchanges });
    this.update({});
  }

  /** Changes the latest step. */
  update(change: Partial<SignInStep>, exchange?: StepExchange): void {
    const step = this.#steps.pop();
    if (step) this.#steps.push({ ...step, ...change, exchanges: [...step.exchanges, ...(exchange ? [exchange] : [])] });
    this.#hooks.onSteps?.([...this.#steps]);
  }

  /** A step that throws fails the sign-in, unless `passOver` gives a summary for going on without it. */
  async run<Result>(id: StepId, work: () => Promise<Result>, summarize: (result: Result) => string): Promise<Result>;
  async run<Result>(
    id: StepId,
    work: () => Promise<Result>,
    summarize: (result: Result) => string,
    passOver: (problem: Problem) => string | undefined,
  ): Promise<Result | undefined>;
  async run<Result>(
    id: StepId,
    work: () => Promise<Result>,
    summarize: (result: Result) => string,
    passOver?: (problem: Problem) => string | undefined,
  ): Promise<Result | undefined> {
    this.add(id, 'running');
    try {
      const result = await work();
      this.update({ state: 'done', summary: summarize(result) });
      return result;
    } catch (error) {
      const problem = explainStep(this.signal.aborted ? this.signal.reason : error, this.#steps);
      const summary = this.signal.aborted ? undefined : passOver?.(problem);
      if (summary === undefined) throw this.fail(problem, error instanceof InputError);
      this.update({ state: 'passed-over', summary });
      return undefined;
    }
  }

  /** Fails the latest step, and returns the error to throw. */
  fail(problem: Problem, isInputFault = false): SondeError {
    this.update({ state: 'failed', summary: '', problem });
    const title = STEP_TITLES[this.#steps.at(-1)?.id ?? 'challenge'];
    const error = this.#channel.fail({ ...problem, message: `Sign-in failed at "${title}". ${problem.message}` });
    return isInputFault ? new InputError(error.problem) : error;
  }

  /** Tells the redactor of the secrets among these fields. That must come before they are recorded. */
  learnSecrets(fields: Iterable<[string, unknown]>): void {
    for (const [name, value] of fields)
      if (SECRET_FIELDS.test(name) && asString(value)) this.#hooks.redactor?.add(name, String(value));
  }

  /** For the SDK. It takes the server's proxy and CAs, but none of its headers, and follows no redirect by itself. */
  readonly fetch: FetchLike = async (target, init = {}) => {
    const url = new URL(target);
    const requestBody = init.body ? String(init.body) : undefined;
    if (init.body instanceof URLSearchParams) this.learnSecrets(init.body);
    const { recorder } = this.#channel.host;
    const about = { method: `OAuth ${init.method ?? 'GET'}`, subject: url.origin + url.pathname };
    const timeout = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
    let exchange: StepExchange | undefined;
    let pairId: number | undefined;
    try {
      const reply = await this.#channel.client.send({
        method: init.method ?? 'GET',
        url,
        headers: Object.fromEntries(new Headers(init.headers)),
        body: requestBody,
        signal: AbortSignal.any([this.signal, timeout]),
        onSend: (http: HttpExchange) => {
          exchange = { http, requestBody };
          pairId = recorder.note('out', 'http', requestBody ?? '', { http, ...about }).id;
        },
      });
      const { http } = reply;
      const { data, text, problem } = await readBody(reply, MAX_REPLY_BYTES);
      if (isTooLarge(problem)) throw new Error('The reply is larger than 1 MB.');
      if (problem) throw new SondeError(problem);
      if (http.status < 300) this.learnSecrets(Object.entries(asObject(tryParseJson(text))));
      exchange = { http, requestBody, responseBody: text };
      const failed = http.status >= 400 && http.method !== 'GET';
      recorder.note('in', 'http', data, {
        http,
        ...about,
        status: `HTTP ${http.status}`,
        latencyMs: http.waitMs,
        pairId,
        failed,
      });
      return new Response(text || null, { status: http.status, headers: http.responseHeaders });
    } catch (error) {
      if (!timeout.aborted) throw error;
      const message = `${url.host} gave no answer in ${REQUEST_TIMEOUT_MS / 1000} s.`;
      throw new SondeError({ code: 'timeout', message, fix: 'Check that it is up, and try again.' });
    } finally {
      this.update({}, exchange);
    }
  };
}
