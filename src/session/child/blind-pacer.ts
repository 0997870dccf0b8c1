// Pacing by output alone, for a program that cannot be watched: on macOS, and behind ssh. Its
// answer shows that it has read a key, and a pause after that shows that it has finished.
import { now } from "../../live/clock.js";
import type { PtyProcess } from "../../pty/index.js";
import type { SessionState } from "../state.js";
import type { Activity } from "./activity.js";

/** How long a program that has printed nothing yet is taken to be starting. */
const START_TIMEOUT = 1000;
/** How long a key waits for its answer. A slower key handler may get two keys in one read. */
const ANSWER_TIMEOUT = 500;
/** The same after a key that got no answer, since each key of a password costs this much. */
const SILENT_TIMEOUT = 200;
/** The same for what programs often ignore, and for what only the kernel reads. */
const BRIEF_TIMEOUT = 50;
/** The pause that ends an answer. Less would split a paint when the machine is busy. */
const ANSWER_END = 20;
/** The longest wait for that pause. A program that has outrun it once gets only the pause. */
const LONGEST_ANSWER = 250;
/** The pause after a key whose answer cannot be told from the frames of an animation. */
const ANIMATED_PAUSE = 100;
/** The silence after which the program counts as idle. */
const IDLE_AFTER = 400;
/** An animation is never silent that long, so it counts as idle this long after the last input. */
export const LONGEST_DOUBT = 1500;

/** Mouse and focus reports, and the release of a key in the kitty protocol. */
const REPORT = /^\x1b\[(?:[<M]|[IO]$|[\d:]*;\d+:3\D)/;
const CONTROL = /[\0-\x1f]/;

export type InputKind = "key" | "report" | "part of a line";

export class BlindPacer {
  readonly #child: PtyProcess;
  readonly #state: SessionState;
  readonly #activity: Activity;
  readonly #startedAt = now();
  #silent = false;
  #floods = false;

  constructor(child: PtyProcess, state: SessionState, activity: Activity) {
    this.#child = child;
    this.#state = state;
    this.#activity = activity;
  }

  /** For how much longer the program may be at work without showing it. */
  get doubtFor(): number {
    const { quietFor, sinceInput } = this.#activity;
    const untilIdle = Math.min(IDLE_AFTER - quietFor, LONGEST_DOUBT - sinceInput);
    return this.#over ? 0 : Math.max(0, untilIdle, this.#startingFor);
  }

  async untilStarted(): Promise<void> {
    if (this.#startingFor <= 0) return;
    await this.#while(() => this.#startingFor);
    await this.#untilPause();
  }

  untilIdle(): Promise<void> {
    return this.#while(() => this.doubtFor);
  }

  /**
   * Ask before the input is sent, while the terminal is in the mode that it will meet. A line in
   * canonical mode needs no pacing, since the program gets it whole.
   */
  kindOf(bytes: Uint8Array): InputKind {
    const text = Buffer.from(bytes.subarray(0, 32)).toString("latin1");
    if (REPORT.test(text)) return "report";
    return !CONTROL.test(text) && this.#child.lineMode()?.canonical ? "part of a line" : "key";
  }

  /** `writes` is the count of the child's writes from before the input. */
  async untilAnswered(writes: number, kind: InputKind): Promise<void> {
    const sentAt = now();
    const { animating } = this.#activity;
    const keyTimeout = this.#silent ? SILENT_TIMEOUT : ANSWER_TIMEOUT;
    const answered = await this.#untilOutput(writes, kind === "key" ? keyTimeout : BRIEF_TIMEOUT);
    if (kind === "key") this.#silent = !answered;
    if (!answered || kind === "part of a line") return;
    if (animating && kind === "key") await this.#while(() => sentAt + ANIMATED_PAUSE - now());
    await this.#untilPause();
  }

  /** Whether a program that looks idle answers after all, as a relay does. */
  async answersLate(writes: number): Promise<boolean> {
    if (!(await this.#untilOutput(writes, SILENT_TIMEOUT))) return false;
    await this.#untilPause();
    return true;
  }

  get #over(): boolean {
    return this.#state.closed || this.#state.live.exit !== null;
  }

  get #startingFor(): number {
    return this.#state.live.writes > 0 ? 0 : this.#startedAt + START_TIMEOUT - now();
  }

  async #untilOutput(writes: number, timeout: number): Promise<boolean> {
    const { live } = this.#state;
    const end = now() + timeout;
    await this.#while(() => (live.writes === writes ? end - now() : 0));
    return live.writes !== writes;
  }

  async #untilPause(): Promise<void> {
    const end = now() + (this.#floods ? ANSWER_END : LONGEST_ANSWER);
    await this.#while(() => Math.min(ANSWER_END - this.#activity.quietFor, end - now()));
    this.#floods = this.#activity.quietFor < ANSWER_END;
  }

  /** Waits while `remaining` gives a time. Silence counts only once all output has been taken. */
  async #while(remaining: () => number): Promise<void> {
    while (!this.#over) {
      if (remaining() <= 0) this.#child.flushOutput();
      const time = remaining();
      if (time <= 0) return;
      await this.#state.live.nextChange(time);
    }
  }
}
