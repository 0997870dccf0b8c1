import { type CellSpan, Screen } from "../model/index.js";
import type { CheckContext, Finding, Judge, Moment } from "./check.js";
import type { ChosenCheck } from "./choice.js";
import type { CheckName } from "./registry.js";

/** Something that a check found wrong with the program. */
export interface Problem extends Moment {
  check: CheckName;
  message: string;
  /** How programs usually mend it, or how a spec says that it is meant. */
  advice: string;
  /** The cells of `screen` which it is about: a row, and the columns `from` up to `to`. */
  marks: readonly CellSpan[];
}

type Surroundings = Omit<CheckContext, "moment" | "report">;

/** A fault that comes with every frame must not keep every frame. */
const MAX_KEPT_PER_CHECK = 5;

/** The checks of one session. */
export class RunningChecks {
  readonly #context: Surroundings;
  readonly #running: { name: CheckName; judge: Judge; kept: Problem[] }[];

  constructor(chosen: readonly ChosenCheck[], context: Surroundings) {
    this.#context = context;
    const moment = (): Moment => ({ screen: this.#screen(), input: context.lastInput() });
    this.#running = chosen.map(({ name, check, settings }) => {
      const kept: Problem[] = [];
      const report = (finding: Finding): void => {
        if (kept.length >= MAX_KEPT_PER_CHECK) return;
        if (kept.some(({ message }) => message === finding.message)) return;
        kept.push(this.#problem(name, finding));
      };
      const judge = check.start({ ...context, moment, report }, settings);
      context.live.subscribe(judge);
      return { name, judge, kept };
    });
  }

  /** Gives the program all the time that it should have. `finishReacting` lets it come to rest. */
  async wait(finishReacting: () => Promise<unknown>): Promise<void> {
    if (this.#running.length > 0) await finishReacting();
    for (const { judge } of this.#running) if (await judge.wait?.()) await finishReacting();
  }

  async problems(): Promise<Problem[]> {
    const problems: Problem[] = [];
    for (const { name, judge, kept } of this.#running) {
      const findings = (await judge.findings?.()) ?? [];
      problems.push(...kept, ...findings.map((finding) => this.#problem(name, finding)));
    }
    return problems;
  }

  /** What a program does while it is being shut down is not judged. */
  stop(): void {
    for (const { judge } of this.#running.splice(0)) {
      this.#context.live.sinks.delete(judge);
      judge.dispose?.();
    }
  }

  #screen(): Screen {
    return Screen.from(this.#context.live.emulator.createSampler().take());
  }

  #problem(check: CheckName, finding: Finding): Problem {
    const {
      message,
      advice,
      marks = [],
      input = this.#context.lastInput(),
      screen = this.#screen(),
    } = finding;
    return { check, message, screen, marks, input, advice };
  }
}
