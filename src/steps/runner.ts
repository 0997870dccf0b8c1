import { resolve } from "node:path";
import { placeOf, type YamlPosition } from "../files/yaml-value.js";
import { escapeControls, quote } from "../model/index.js";
import type { AttachedScenes } from "../scene/attach.js";
import { secretValue } from "../script/secrets.js";
import {
  type CallSite,
  type CommandResult,
  type InputAction,
  type Session,
  SessionError,
} from "../session/index.js";
import { describeContent, excerpt, hasContent } from "./conditions.js";
import { type CheckContext, expectStep } from "./expect-step.js";
import { flatSteps, type Step, type StepAction, type StepOf } from "./step.js";
import { Waits } from "./waits.js";

export interface StepContext extends CheckContext {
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
  readonly #context: StepContext;
  #scenes: AttachedScenes | undefined;
  #current: Step | undefined;
  /** Whether a `wait` may come, which needs to know what was on the screen before each input. */
  #keepsBaselines = true;

  constructor(session: Session, context: StepContext) {
    this.session = session;
    this.#context = context;
    this.waits = new Waits(session, (warning) => this.#warn(warning));
  }

  /** Rejects with a `StepFailure`. */
  async runAll(steps: readonly Step[], onStep?: (index: number) => void): Promise<void> {
    this.#keepsBaselines = flatSteps(steps).some(({ action }) => action.kind === "wait");
    for (const [index, step] of steps.entries()) {
      onStep?.(index);
      try {
        await this.#run(step);
      } catch (cause) {
        const { position, source, action } = this.#current ?? step;
        const heading = escapeControls(`${placeOf(position)}: step ${index + 1} failed: ${source}`);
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

  /** `sleep`, `hide` and `show` do nothing here: they are for the runner of a demo. */
  protected async perform(action: StepAction, site: CallSite): Promise<void> {
    const { session, waits } = this;
    switch (action.kind) {
      case "expect":
        if (action.ofAbsence) await waits.reaction(action.timeout);
        await expectStep(session, action, site, this.#context);
        return waits.afterCheck();
      case "wait":
        return waits.until(action);
      case "marker":
        return session.recorder?.event({ type: "marker", label: action.label });
      case "snapshot":
        if (!(await waits.quiet()))
          this.#warn("the program never came to rest, so this frame may vary");
        session.snapshot();
        return waits.forgetInput();
      case "run":
        return this.#runLine(action, site);
      case "choose":
        return this.#choose(action.label, site);
      case "kill":
        // A program that is still starting has not yet set its handlers.
        await session.perform({ type: "step" }, site);
        await this.beforeInput();
        return session.kill(action.signal);
      case "secret":
        return this.#send({ type: "type", text: secretValue(action.variable), secret: true }, site);
      case "focus":
      case "blur":
        return this.#send({ type: action.kind }, site);
      case "input":
        return this.#send(action.input, site);
    }
  }

  #run(step: Step): Promise<void> {
    this.#current = step;
    return this.perform(step.action, siteOf(step.position));
  }

  #warn(warning: string): void {
    const place = this.#current ? `${placeOf(this.#current.position)}: ` : "";
    this.#context.onWarning(place + warning);
  }

  async #send(input: InputAction, site: CallSite): Promise<void> {
    if (input.type === "bytes" && input.data === "") return;
    await this.beforeInput();
    await this.session.perform(input, site);
    if (input.type !== "resize" || !this.#keepsBaselines) return;
    await this.waits.quiet();
    this.waits.forgetInput();
  }

  async #choose(label: string, site: CallSite): Promise<void> {
    const { session } = this;
    this.#scenes ??= (await import("../scene/attach.js")).attachScenes(session);
    const scenes = this.#scenes;
    // The question that the step before has answered may still be on the screen.
    await this.waits.rest();
    await this.beforeInput();
    await scenes.chooseAt(site, label);
  }

  async #runLine(
    { command, output, code, steps, timeout }: StepOf<"run">,
    site: CallSite,
  ): Promise<void> {
    const { session } = this;
    const own = this.#current;
    await this.beforeInput();
    const options = { deadline: (timeout ?? session.deadline) + steps.length * session.deadline };
    const running = session.perform(
      { type: "run", line: command, options },
      site,
    ) as Promise<CommandResult>;
    // If one of the steps fails, that is the error to report.
    running.catch(() => {});
    for (const step of steps) await this.#run(step);
    this.#current = own;
    const result = await running;
    this.waits.afterCheck();
    const found = (): string => `Its output is ${excerpt(result.output)}`;
    const label = `the result of ${quote(command)}`;
    await session.assertion({ type: "run", label, site }, async () => {
      if (code !== "any" && result.code !== code) {
        const expected = `${quote(command)} to exit with code ${code}`;
        throw session.failure({ expected, found }, `, but its code is ${result.code}`);
      }
      if (!output || hasContent(result.output, output)) return;
      throw session.failure(
        { expected: `the output of ${quote(command)} to ${describeContent(output)}`, found },
        "",
      );
    });
  }
}
