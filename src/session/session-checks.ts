import { chooseChecks, type Problem, RunningChecks } from "../checks/index.js";
import { checkedProgram } from "./checked-program.js";
import { type CallSite, SessionError, thrownAt } from "./errors.js";
import type { SessionObserver } from "./observer.js";
import type { SessionOptions } from "./options.js";
import { problemsError } from "./problem-report.js";
import type { SessionState } from "./state.js";
import type { Transport } from "./transport.js";

/** Asks a session's checks once its program has finished reacting, and fails for what they found. */
export class SessionChecks implements SessionObserver {
  readonly #state: SessionState;
  readonly #running: RunningChecks;
  readonly #finishReacting: () => Promise<unknown>;
  /** An action has failed with a report that says how the program ended. */
  #exitWasReported = false;
  /** They have failed the spec already, or the caller has taken over from them. */
  #done = false;

  constructor(
    state: SessionState,
    transport: Transport,
    { checks, capabilities }: SessionOptions,
    finishReacting: () => Promise<unknown>,
  ) {
    this.#state = state;
    this.#finishReacting = finishReacting;
    this.#running = new RunningChecks(chooseChecks(checks), {
      live: state.live,
      program: checkedProgram(state, transport),
      capabilities,
      lastInput: () => state.inputs.recent.at(-1)?.label ?? null,
    });
    state.observers.add(this);
  }

  async problems(): Promise<Problem[]> {
    await this.#running.wait(this.#finishReacting);
    return this.problemsNow();
  }

  /** For a caller that has done its own waiting. */
  async problemsNow(): Promise<Problem[]> {
    const { secrets } = this.#state;
    const problems = await this.#running.problems();
    return problems.map((problem) => ({ ...problem, message: secrets.mask(problem.message) }));
  }

  /** Leaves them out of the close. */
  skipAtClose(): void {
    this.#done = true;
  }

  /** Throws if there is a problem, once. Observers hear of it as an assertion, so a trace has a step. */
  async assertNone(site: CallSite): Promise<void> {
    const state = this.#state;
    if (this.#done || state.closed) return;
    for (const observer of state.observers) if (observer.specHasFailed?.()) return;
    state.secrets.checkStored();
    // A second error for the same exit would replace the first, as one from a `finally` does.
    if (this.#exitWasReported)
      Object.assign(state.ending, { wasRead: true, terminalWasJudged: true });
    const problems = await this.problems();
    if (problems.length === 0) return;
    this.#done = true;
    const error = state.secrets.maskError(thrownAt(problemsError(state, problems), site));
    const step = { kind: "assertion", type: "checks", label: "checks at the close", site } as const;
    for (const observer of state.observers) observer.action?.(step)?.(error);
    throw error;
  }

  action(): (error?: unknown) => void {
    return (error) => {
      this.#exitWasReported ||= error instanceof SessionError && this.#state.live.exit !== null;
    };
  }

  closing(): void {
    this.#running.stop();
  }
}
