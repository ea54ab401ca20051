import type { MonitorState } from '#shared/contract/monitor.ts';
import type { Alert } from '#shared/doctor/monitor.ts';
import { problemOf, SondeError, type Problem } from '#shared/problem.ts';
import type { ServerSpec } from '#shared/server.ts';
import { fingerprint, scheduleFile } from '#core/doctor/monitor/schedule.ts';
import { sendWebhook } from '#core/doctor/monitor/webhook.ts';
import { resolvedSpec, storedSignIn } from '../connecting.ts';
import type { Engine } from '../engine.ts';

export const WEBHOOK_KEY = 'monitor-webhook';

const COMMAND_CHANGED: Problem = {
  code: 'command-changed',
  message: "The server's command, URL or variables have changed since monitoring began, so it was not started.",
  fix: 'Check what it runs now, then resume.',
};

interface Running {
  state: MonitorState;
  controller: AbortController;
  done: Promise<unknown>;
}

/** The app's monitors. Each runs only the command that it was started for. */
export class Monitors {
  readonly #engine: Engine;
  readonly #running = new Map<string, Running>();

  constructor(engine: Engine) {
    this.#engine = engine;
    engine.onShutDown(() => Promise.all([...this.#running.keys()].map((id) => this.#halt(id))));
    try {
      for (const [id, saved] of Object.entries(scheduleFile().read().monitors)) this.#run(id, saved);
    } catch (error) {
      engine.report(error);
    }
  }

  get states(): Record<string, MonitorState> {
    return Object.fromEntries([...this.#running].map(([id, { state }]) => [id, state]));
  }

  async start(id: string, everyMs: number): Promise<void> {
    const current = this.#running.get(id)?.state;
    // Changing the interval of a running monitor is no consent to a command that has changed meanwhile.
    const agreed = current && !current.paused ? scheduleFile().read().monitors[id]?.fingerprint : undefined;
    const saved = { everyMs, fingerprint: agreed ?? fingerprint(await resolvedSpec(this.#engine, id)) };
    scheduleFile().update(({ monitors }) => void (monitors[id] = saved));
    this.#run(id, saved);
    this.#announce();
  }

  async stop(id: string): Promise<void> {
    scheduleFile().update(({ monitors }) => void delete monitors[id]);
    const halted = this.#halt(id);
    this.#running.delete(id);
    this.#announce();
    await halted;
  }

  #halt(id: string): Promise<unknown> | undefined {
    this.#running.get(id)?.controller.abort();
    return this.#running.get(id)?.done;
  }

  #run(id: string, saved: { everyMs: number; fingerprint: string }): void {
    const state: MonitorState = { everyMs: saved.everyMs, last: this.#running.get(id)?.state.last };
    const controller = new AbortController();
    const pause = (error: unknown): void => {
      controller.abort();
      state.paused = this.#engine.redactor.redactValue(problemOf(error));
      if (state.paused.code === 'unknown-server') void this.stop(id);
      else this.#announce();
    };
    // Read afresh for each probe, since a config file can change at any time.
    const agreedSpec = async (): Promise<ServerSpec> => {
      const spec = await resolvedSpec(this.#engine, id);
      if (fingerprint(spec) === saved.fingerprint) return spec;
      throw new SondeError(COMMAND_CHANGED);
    };
    const watch = async (): Promise<void> => {
      const [{ watchServer }, { spec }] = await Promise.all([
        import('#core/doctor/monitor/watch.ts'),
        this.#engine.workspace.server(id),
      ]);
      let deliveries = Promise.resolve();
      await watchServer(spec, {
        timeoutMs: spec.options?.timeoutMs,
        auth: storedSignIn(this.#engine),
        everyMs: saved.everyMs,
        signal: controller.signal,
        resolve: () =>
          agreedSpec().catch((error: unknown) => {
            pause(error);
            throw error;
          }),
        onProblem: (problem) => this.#engine.report(new SondeError(problem)),
        onSample: (sample, alerts) => {
          state.last = sample;
          this.#engine.emit('monitor.sample', { id, sample, alerts });
          for (const alert of alerts) {
            deliveries = deliveries
              .then(() => this.#deliver(alert))
              .catch((error: unknown) => this.#engine.report(error));
          }
        },
      });
    };
    this.#running.set(id, { state, controller, done: Promise.resolve(this.#halt(id)).then(watch).catch(pause) });
  }

  async #deliver(alert: Alert): Promise<void> {
    // Some desktops read a notification's body as markup.
    if (scheduleFile().read().notify) void this.#engine.host.notify('Sonde', alert.text.replaceAll('<', '‹'));
    const webhook = await this.#engine.secrets.get(WEBHOOK_KEY);
    if (webhook) await sendWebhook(new URL(webhook), alert);
  }

  #announce(): void {
    this.#engine.emit('monitor.states', this.states);
  }
}
