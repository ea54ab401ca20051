import type { Launch } from '#shared/contract/app.ts';
import type { Problem } from '#shared/problem.ts';

const MAX_PROBLEMS = 5;

/** Holds what the window must get even if it is still loading. */
export class Inbox {
  readonly #launches: Launch[] = [];
  readonly #problems: Problem[] = [];
  readonly #announce: () => void;

  constructor(announce: () => void) {
    this.#announce = announce;
  }

  addLaunch(launch: Launch): void {
    this.#launches.push(launch);
    this.#announce();
  }

  addProblem(problem: Problem): void {
    if (this.#problems.length < MAX_PROBLEMS) this.#problems.push(problem);
    this.#announce();
  }

  take(): { launches: Launch[]; problems: Problem[] } {
    return { launches: this.#launches.splice(0), problems: this.#problems.splice(0) };
  }
}
