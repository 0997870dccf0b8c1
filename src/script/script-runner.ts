import { setTimeout as pause } from "node:timers/promises";
import { keysForText } from "../emulator/index.js";
import type { CallSite, Session } from "../session/index.js";
import { type RunnerOptions, StepRunner } from "../steps/runner.js";
import type { StepAction } from "../steps/step.js";
import { inputStep } from "../steps/verbs/input.js";
import { FRAME_INTERVAL, type Moment } from "./fixture.js";

/** Runs a record script, whose output must be the same each time. */
export class ScriptRunner extends StepRunner {
  constructor(
    session: Session,
    context: RunnerOptions,
    protected readonly realtime: boolean,
  ) {
    super(session, context);
  }

  /** The last input is usually "quit", and the program may have something to save. */
  async finish(): Promise<void> {
    await this.waits.quiet();
  }

  /** Input that meets a busy program is echoed at whatever point its output has reached. */
  protected override async beforeInput(): Promise<void> {
    if (!this.realtime) await this.waits.quiet();
    await super.beforeInput();
  }
}

/**
 * Runs a script on a clock of its own, which only keys and pauses move. A frame is taken before
 * each of those, so it holds all that the steps before it have waited for.
 */
export class DemoRunner extends ScriptRunner {
  readonly moments: Moment[] = [];
  protected keyTime: number;
  #clock = 0;
  #hidden = false;
  /** What has happened since the last frame. */
  #since = { afterHidden: false, afterRetyping: false };
  /** Whether the next input is the line of a `run`, whose keys have been shown already. */
  #retypes = false;
  /** Whether the next input is a later key of the same step. */
  #betweenKeys = false;

  constructor(session: Session, context: RunnerOptions, realtime: boolean, keyTime: number) {
    super(session, context, realtime);
    this.keyTime = keyTime;
  }

  get isHidden(): boolean {
    return this.#hidden;
  }

  /** With one more for a frame that is taken now, as a failing step's is. */
  get momentsSoFar(): Moment[] {
    return [...this.moments, { time: this.#clock, ...this.#since }];
  }

  override async finish(): Promise<void> {
    await super.finish();
    if (!this.#hidden || this.moments.length === 0) await this.#show(0);
  }

  protected override async beforeInput(): Promise<void> {
    // Waiting for quiet takes 50 ms, which is too long to spend on every key.
    if (!this.#betweenKeys) await super.beforeInput();
    else if (!this.realtime) await this.waits.rest();
    if (!this.#hidden) await this.#show(this.keyTime);
    this.#since.afterRetyping = this.#retypes;
    this.#retypes = false;
  }

  protected override async perform(action: StepAction, site: CallSite): Promise<void> {
    const keys = this.#hidden || this.keyTime === 0 ? [] : keysOf(action);
    for (const key of keys) {
      await super.perform(key, site);
      this.#betweenKeys = true;
    }
    this.#betweenKeys = false;
    // `run` clears the line and sends it again, which no frame shows.
    this.#retypes = keys.length > 0 && action.kind === "run";
    if (keys.length > 0 && !this.#retypes) return;
    switch (action.kind) {
      case "snapshot":
        await super.perform(action, site);
        return this.#hold(FRAME_INTERVAL);
      case "sleep":
        if (this.#hidden) return;
        if (!this.realtime) await this.waits.quiet();
        return this.#show(action.milliseconds);
      case "hide":
        if (!this.#hidden && this.moments.length > 0) {
          await this.waits.quiet();
          await this.#show(0);
        }
        this.#hidden = this.#since.afterHidden = true;
        return;
      case "show":
        this.#hidden = false;
        if (!this.realtime) return;
        // Real time starts again here, and not only at the next key.
        await this.waits.quiet();
        return this.#show(0);
      default:
        return super.perform(action, site);
    }
  }

  /** Takes a frame, which stays for this long. */
  #show(milliseconds: number): Promise<void> {
    this.session.snapshot();
    return this.#hold(milliseconds);
  }

  async #hold(milliseconds: number): Promise<void> {
    this.moments.push({ time: this.#clock, ...this.#since });
    this.#since = { afterHidden: false, afterRetyping: false };
    // Each frame has a millisecond to itself, so that a time can name it.
    this.#clock += Math.max(1, milliseconds);
    if (this.realtime) await pause(milliseconds);
  }
}

/** A step that presses keys, as a step for each. */
function keysOf(action: StepAction): StepAction[] {
  const keys = (names: readonly string[]) =>
    names.map((key) => inputStep({ type: "press", keys: [key] }));
  if (action.kind === "run") return keys(keysForText(action.command));
  if (!("input" in action)) return [];
  const { input } = action;
  return keys(
    input.type === "type" ? keysForText(input.text) : input.type === "press" ? input.keys : [],
  );
}
