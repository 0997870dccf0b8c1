import { resolve } from "node:path";
import type { StoredScreen } from "../assert/index.js";
import { placeOf, type YamlPosition } from "../files/yaml-value.js";
import { escapeControls, quote } from "../model/index.js";
import type { AttachedScenes } from "../scene/attach.js";
import {
  type Action,
  type CallSite,
  type CommandResult,
  type Session,
  SessionError,
} from "../session/index.js";
import { describeContent, excerpt, hasContent } from "./conditions.js";
import { expectStep } from "./expect-step.js";
import { locateTarget } from "./locate.js";
import { flatSteps, type Step, type StepAction, type StepOf } from "./parse-step.js";
import { secretValue } from "./secrets.js";
import { Waits } from "./waits.js";

export interface StepContext {
  /** What the name of a file in an `expect` is relative to. */
  directory: string;
  golden?(name: string): StoredScreen;
  /** Masked in every golden. */
  secrets?: readonly string[];
  onWarning?(warning: string): void;
}

/** The message gives the file, line and step, and then the report. */
export class StepFailure extends Error {
  readonly position: YamlPosition;

  constructor(message: string, position: YamlPosition, cause: unknown) {
    super(message, { cause });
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
    this.waits = new Waits(session, (warning) => this.warn(warning));
  }

  /** Rejects with the error of the action or the matcher, as it is. */
  async run(step: Step): Promise<void> {
    this.#current = step;
    await this.perform(step.action, siteOf(step.position));
  }

  /** Rejects with a `StepFailure`. */
  async runAll(steps: readonly Step[], onStep?: (index: number) => void): Promise<void> {
    this.#keepsBaselines = flatSteps(steps).some(({ action }) => action.kind === "wait");
    for (const [index, step] of steps.entries()) {
      onStep?.(index);
      try {
        await this.run(step);
      } catch (cause) {
        const { position, source, action } = this.#current ?? step;
        const heading = escapeControls(`${placeOf(position)}: step ${index + 1} failed: ${source}`);
        const showsScreen = action.kind === "expect" && action.claim.is === "screen";
        const isReport =
          cause instanceof SessionError || showsScreen || this.session.emulator.closed;
        const report = isReport ? "" : `\n\n${this.session.report()}`;
        throw new StepFailure(`${heading}\n${(cause as Error).message}${report}`, position, cause);
      }
    }
  }

  protected warn(warning: string): void {
    this.#context.onWarning?.(
      `${this.#current ? `${placeOf(this.#current.position)}: ` : ""}${warning}`,
    );
  }

  /** Called before each step that reaches the program. */
  protected async beforeInput(): Promise<void> {
    if (this.#keepsBaselines) this.waits.beforeInput();
  }

  protected async perform(action: StepAction, site: CallSite): Promise<void> {
    const { session, waits } = this;
    switch (action.kind) {
      case "expect":
        return this.#expect(action, site);
      case "wait":
        return waits.until(action.wait);
      case "marker":
        return session.recorder?.marker(action.label);
      case "snapshot":
        if (!(await waits.quiet()))
          this.warn("the program never came to rest, so this frame may vary");
        session.snapshot();
        return waits.forgetInput();
      case "sleep":
      case "hide":
      case "show":
        return;
      case "run":
        return this.#runLine(action, site);
      case "choose":
        return this.#choose(action.label, site);
      case "kill":
        // A program that is still starting has not yet set its handlers.
        await session.perform({ type: "step" }, site);
        await this.beforeInput();
        return session.kill(action.signal);
      default:
        if (action.kind === "input" && action.text === "") return;
        await this.beforeInput();
        await session.perform(this.#actionFor(action), site);
        if (action.kind !== "resize" || !this.#keepsBaselines) return;
        await waits.quiet();
        waits.forgetInput();
    }
  }

  #actionFor(
    step: Exclude<
      StepAction,
      StepOf<
        | "expect"
        | "wait"
        | "marker"
        | "snapshot"
        | "sleep"
        | "hide"
        | "show"
        | "run"
        | "choose"
        | "kill"
      >
    >,
  ): Action {
    const at = (target: StepOf<"hover">["target"]) => locateTarget(this.session, target);
    switch (step.kind) {
      case "type":
      case "paste":
        return { type: step.kind, text: step.text };
      case "secret":
        return { type: "type", text: secretValue(step.variable), secret: true };
      case "input":
        return { type: "bytes", data: step.text };
      case "press":
        return { type: "press", keys: step.keys };
      case "click": {
        const { kind, target, ...options } = step;
        return { type: kind, target: at(target), options };
      }
      case "hover":
        return { type: "hover", target: at(step.target) };
      case "drag": {
        const { kind, from, to, ...options } = step;
        return { type: kind, from: at(from), to: at(to), options };
      }
      case "scroll": {
        const { kind, direction, ...options } = step;
        return { type: kind, direction, options: { ...options, at: options.at && at(options.at) } };
      }
      case "focus":
      case "blur":
        return { type: step.kind };
      case "resize":
        return { type: "resize", columns: step.columns, rows: step.rows };
      case "theme":
        return { type: "setTheme", theme: step.theme };
    }
  }

  async #expect(check: StepOf<"expect">, site: CallSite): Promise<void> {
    const { directory, golden, secrets = [] } = this.#context;
    const { claim, negated } = check;
    // These hold on a screen that the program has not yet got round to painting.
    const ofAbsence =
      negated || (claim.is === "count" && claim.count === 0) || !!claim.where?.hasNotText;
    if (ofAbsence) await this.waits.reaction(check.timeout);
    const noGoldens = (): never => {
      throw new Error(
        "A screen can only be compared in a spec or a script, which its golden lies beside",
      );
    };
    await expectStep(this.session, check, {
      site,
      directory,
      secrets,
      golden: golden ?? noGoldens,
    });
    this.waits.afterCheck();
  }

  async #choose(label: string, site: CallSite): Promise<void> {
    const { session } = this;
    this.#scenes ??= (await import("../scene/attach.js")).attachScenes(session);
    const scenes = this.#scenes;
    // The question that the step before has answered may still be on the screen.
    await this.waits.rest();
    await this.beforeInput();
    await session.assertion("choose", `choose(${quote(label)})`, site, () => scenes.choose(label));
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
    for (const step of steps) await this.run(step);
    this.#current = own;
    const result = await running;
    this.waits.afterCheck();
    const found = (): string => `Its output is ${excerpt(result.output)}`;
    await session.assertion("run", `the result of ${quote(command)}`, site, async () => {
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
