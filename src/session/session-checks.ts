import { chooseChecks, type Problem, type Program, RunningChecks } from "../checks/index.js";
import { type CallSite, thrownAt } from "./errors.js";
import type { SessionOptions } from "./options.js";
import { problemsError } from "./problem-report.js";
import type { SessionState } from "./state.js";

/** Asks a session's checks once its program has finished reacting, and fails for what they found. */
export class SessionChecks {
  readonly #state: SessionState;
  readonly #running: RunningChecks;
  readonly #finishReacting: () => Promise<unknown>;
  readonly #anyOn: boolean;

  constructor(
    state: SessionState,
    program: Program,
    { checks, capabilities }: SessionOptions,
    finishReacting: () => Promise<unknown>,
  ) {
    const chosen = chooseChecks(checks);
    const lastInput = (): string | null => state.inputs.lastLabel;
    const running = new RunningChecks(chosen, {
      live: state.live,
      program,
      capabilities,
      lastInput,
    });
    state.observers.add({ closing: () => running.stop() });
    this.#state = state;
    this.#running = running;
    this.#finishReacting = finishReacting;
    this.#anyOn = chosen.length > 0;
  }

  async problems(): Promise<Problem[]> {
    if (this.#anyOn) await this.#finishReacting();
    const problems = await this.#running.problems();
    return problems.length === 0 ? problems : this.#state.secrets.maskData(problems);
  }

  /** Throws if there is a problem. Observers hear of it as an assertion, so a trace has a step. */
  async assertNone(site: CallSite): Promise<void> {
    const state = this.#state;
    const problems = await this.problems();
    if (problems.length === 0) return;
    const error = thrownAt(state.secrets.maskError(problemsError(state, problems)), site);
    const step = { kind: "assertion", type: "checks", label: "checks at the close", site } as const;
    for (const observer of state.observers) observer.action?.(step)?.(error);
    throw error;
  }
}
