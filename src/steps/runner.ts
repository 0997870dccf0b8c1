import { resolve } from "node:path";
import { placeOf, type YamlPosition } from "../files/yaml-value.js";
import { escapeControls } from "../model/index.js";
import type { AttachedScenes } from "../scene/attach.js";
import { type CallSite, type InputAction, type Session, SessionError } from "../session/index.js";
import { traceWrittenStep } from "../trace/index.js";
import { flatSteps, type Step, type StepAction, verbOf } from "./step.js";
import { tracedAs } from "./traced.js";
import type { StepContext } from "./verb.js";
import { Waits } from "./waits.js";

export interface RunnerOptions extends Pick<StepContext, "golden"> {
  onWarning(warning: string): void;
}

/** The message gives the file, line and step, and then the report. */
export class StepFailure extends Error {
  readonly position: YamlPosition;

  constructor(message: string, position: YamlPosition) {
    super(message);
    this.position = position;
  }
}

/** Stands for a step where a spec in JavaScript has a stack trace. */
export function siteOf(position: YamlPosition): CallSite {
  return { stack: `Error\n    at ${placeOf({ ...position, file: resolve(position.file) })}` };
}

/** Runs the steps of specs and record scripts on a session. Keep one for the session's life. */
export class StepRunner {
  protected readonly session: Session;
  protected readonly waits: Waits;
  readonly #options: RunnerOptions;
  #scenes: AttachedScenes | undefined;
  /** `number` is as in "2", or "2.1" for the first step inside that. */
  #current: { step: Step; number: string; inner: number } | undefined;
  /** Whether a `wait` may come, which needs to know what was on the screen before each input. */
  #keepsBaselines = true;

  constructor(session: Session, options: RunnerOptions) {
    this.session = session;
    this.#options = options;
    this.waits = new Waits(session, (warning) => this.#warn(warning));
  }

  /** Rejects with a `StepFailure`. */
  async runAll(steps: readonly Step[], onStep?: (index: number) => void): Promise<void> {
    this.#keepsBaselines = flatSteps(steps).some(({ action }) => action.kind === "wait");
    for (const [index, step] of steps.entries()) {
      onStep?.(index);
      try {
        await this.#run(step, `${index + 1}`);
      } catch (cause) {
        const { step: failed = step, number } = this.#current ?? {};
        const { position, source, action } = failed;
        const heading = escapeControls(`${placeOf(position)}: step ${number} failed: ${source}`);
        const showsScreen = action.kind === "expect" && action.claim.is === "screen";
        const isReport =
          cause instanceof SessionError || showsScreen || this.session.emulator.closed;
        const report = isReport ? "" : `\n\n${this.session.report()}`;
        throw new StepFailure(`${heading}\n${(cause as Error).message}${report}`, position);
      }
    }
  }

  /** Called before each step that reaches the program. */
  protected async beforeInput(): Promise<void> {
    if (this.#keepsBaselines) this.waits.beforeInput();
  }

  protected async perform(action: StepAction, site: CallSite): Promise<void> {
    const { session, waits } = this;
    await verbOf(action).run(action, {
      ...this.#options,
      ...{ session, site, waits },
      send: (input) => this.#send(input, site),
      beforeInput: () => this.beforeInput(),
      scenes: async () =>
        (this.#scenes ??= (await import("../scene/attach.js")).attachScenes(session)),
      warn: (warning) => this.#warn(warning),
      run: (step) => this.#run(step as Step, this.#nextInnerNumber()),
    });
  }

  /** Every step goes through here, also one inside another. One that fails stays the current one. */
  async #run(step: Step, number: string): Promise<void> {
    const [outer, own] = [this.#current, { step, number, inner: 0 }];
    const site = siteOf(step.position);
    const end = traceWrittenStep(this.session, () => ({ ...tracedAs(step), site }));
    this.#current = own;
    try {
      await this.perform(step.action, site);
    } catch (error) {
      // The failure of a step inside this one is not also this one's.
      end?.(this.#current === own ? error : undefined);
      throw error;
    }
    end?.();
    this.#current = outer;
  }

  #nextInnerNumber(): string {
    const outer = this.#current;
    return outer ? `${outer.number}.${++outer.inner}` : "1";
  }

  #warn(warning: string): void {
    const place = this.#current ? `${placeOf(this.#current.step.position)}: ` : "";
    this.#options.onWarning(place + warning);
  }

  async #send(input: InputAction, site: CallSite): Promise<void> {
    if (input.type === "bytes" && input.data === "") return;
    await this.beforeInput();
    await this.session.perform(input, site);
    if (input.type !== "resize" || !this.#keepsBaselines) return;
    await this.waits.quiet();
    this.waits.forgetInput();
  }
}
