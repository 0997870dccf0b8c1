// One run of the program, from its start to its end. Exploring, shrinking and replaying all judge by it.
import { stripVTControlCharacters } from "node:util";
import { now } from "../live/clock.js";
import { currentGrid, freezeGrid, type Grid, sameGrid } from "../model/index.js";
import { DURATIONS, GOALS, type Goal } from "../pacing/index.js";
import { Session, SessionError, type SessionOptions, WaitError } from "../session/index.js";
import { causeIn } from "./cause.js";
import { actionOf, isKey, type MonkeyStep, sendsBytes, textOf } from "./inputs.js";
import { everyKey } from "./repertoire.js";
import { type Symptom, symptom, symptomsOf } from "./symptoms.js";
import type { Target } from "./target.js";

/** Long enough for a throttled paint, and short enough that a clock does not slow each key. */
const PAINTED = { ...GOALS.nextFrame, longestTimer: DURATIONS.throttle };
const PROMPT_PAINTS = 3;
const KEPT_OUTPUT_BYTES = 64 * 1024;
const LEAVES_ALTERNATE_SCREEN = "\x1b[?1049l";
const KEPT_INPUT_LENGTH = 2000;
/** A busy machine, or a cold cache, can make a start take this long. */
export const START_DEADLINE = 20_000;

export const BUSY = "The program stays busy and shows nothing more";
export const DEAF = "The program reads its input, and no key changes the screen or ends it";

const lettersOf = (grid: Grid): string => grid.texts.join("").replace(/\s+/g, "");
const count = (text: string, part: string): number => text.split(part).length;

export interface Reaction {
  changed: boolean;
  /** The screen shows what was typed. */
  echoed: boolean;
  /** The change is the program's answer to the step, and neither the kernel's echo nor a reflow. */
  answered: boolean;
}

export class Trial {
  readonly session: Session;
  readonly steps: MonkeyStep[] = [];
  readonly #target: Target;
  readonly #signal: AbortSignal;
  #before: Grid;
  #output: Uint8Array[] = [];
  #outputBytes = 0;
  #sent = "";
  #promptPaints = 0;
  #reflowed = false;
  #gathersLines: boolean | undefined;
  /** What no check can tell: a hang, an app's error, or a broken invariant. */
  #own: Symptom | undefined;
  /** Steps in a row after which it neither rested nor painted, and how many of those call for a look. */
  #stalls = { count: 0, limit: 2 };

  /** `watch` is called before the program is given anything. */
  static async start(
    target: Target,
    signal: AbortSignal,
    changes: SessionOptions = {},
    watch?: (session: Session) => void,
  ): Promise<Trial> {
    const { deadline, ...options } = { ...target.options, ...changes };
    const session = await Session.start(
      { ...options, deadline: target.options.deadline },
      { signal },
    );
    const trial = new Trial(session, target, signal);
    try {
      watch?.(session);
      if (session.command) await trial.#wait({ ...PAINTED, start: START_DEADLINE });
      await target.prepare(session);
      await trial.#awaitStart();
      if (deadline !== undefined) session.deadline = deadline;
      await trial.#checkInvariant();
      return trial;
    } catch (error) {
      await trial.end();
      throw session.secrets.maskError(error);
    }
  }

  private constructor(session: Session, target: Target, signal: AbortSignal) {
    this.session = session;
    this.#target = target;
    this.#signal = signal;
    this.#before = this.#freeze();
    session.observe({
      output: ({ data }) => {
        this.#output.push(Buffer.from(data));
        this.#outputBytes += data.length;
        if (this.#outputBytes > 2 * KEPT_OUTPUT_BYTES) {
          this.#output = [Buffer.concat(this.#output).subarray(-KEPT_OUTPUT_BYTES)];
          this.#outputBytes = KEPT_OUTPUT_BYTES;
        }
      },
      input: ({ data }) => {
        this.#sent = (this.#sent + Buffer.from(data).toString()).slice(-KEPT_INPUT_LENGTH);
      },
    });
  }

  get ended(): boolean {
    return this.session.peek().exit !== null;
  }

  /** Whether the kernel gathers a line. Asking is slow, and a full-screen program never has it do so. */
  get gathersLines(): boolean {
    const { session } = this;
    this.#gathersLines ??=
      !session.emulator.modes.alternateScreen &&
      (session.command ? !!session.lineMode()?.canonical : !session.terminal.stdin.isRaw);
    return this.#gathersLines;
  }

  /** Whether the step can be done as things stand, and is not one to avoid. */
  allows(step: MonkeyStep): boolean {
    const { screen, emulator } = this.session;
    if (("click" in step || "scroll" in step) && emulator.modes.mouse === "off") return false;
    if ("click" in step && (step.click.row >= screen.rows || step.click.column >= screen.columns))
      return false;
    return this.#target.avoided.allows(step, screen);
  }

  async send(step: MonkeyStep): Promise<Reaction> {
    const { session, gathersLines } = this;
    const listens = !gathersLines || !session.command || session.foreground().reading !== "no";
    const before = this.#freeze();
    this.#before = before;
    this.steps.push(step);
    await session.perform(actionOf(step)).catch((error) => this.#failed(error));
    const rested = await this.#awaitPaint(step);
    this.#gathersLines = undefined;
    const changed = !sameGrid(before, currentGrid(session.screen));
    this.#stalls.count = rested || changed ? 0 : this.#stalls.count + 1;
    if (!rested && this.gathersLines) await this.#awaitWork();
    await this.#checkInvariant();

    const [was, is] = [lettersOf(before), lettersOf(currentGrid(session.screen))];
    const [first = ""] =
      textOf(step) ?? ("press" in step && step.press.length === 1 ? step.press : "");
    const echoed =
      !!first &&
      is.length > was.length &&
      count(is, first) > count(was, first) &&
      is.length - was.length <= (textOf(step)?.length ?? 1);
    const shows = gathersLines ? !first && !was.endsWith(is) : changed;
    // The first key after a resize may only make it paint what it had.
    const answered = listens && sendsBytes(step) && ((shows && !this.#reflowed) || this.ended);
    this.#reflowed = "resize" in step || (this.#reflowed && !sendsBytes(step));
    return { changed, echoed, answered };
  }

  /** What is wrong so far. Unless `thorough`, it waits only if there is a sign of trouble. */
  async symptoms(thorough = false): Promise<Symptom[]> {
    const { session } = this;
    const stalled = this.#stalls.count >= this.#stalls.limit;
    let problems = await session.checks.problemsNow();
    if (thorough || stalled || problems.some(({ check }) => check === "stackTrace"))
      problems = await session.checks.problems();
    // One that is always busy and still reads its keys is not worth a wait each time.
    if (stalled) this.#stalls = { count: 0, limit: this.#stalls.limit * 2 };
    if (!session.command && problems.some(({ check }) => check === "crash"))
      await session.step().catch((error) => this.#failed(error));
    if (this.#own) return [this.#own];
    const found = symptomsOf(problems, {
      exit: session.peek().exit,
      steps: this.steps,
      sent: this.#sent,
      printed: () => this.printed(),
      saidSomething: () => this.#saidSomething(),
    });
    return found.map((one) => ({ ...one, cause: session.secrets.mask(one.cause) }));
  }

  /** Whether a program that has stopped reading comes back, as one that was only at work does. */
  async recovers(): Promise<boolean> {
    const { session } = this;
    for (const end = now() + session.deadline; now() < end && !this.#signal.aborted; ) {
      await session.live.nextChange(DURATIONS.frame);
      const problems = await session.checks.problemsNow();
      if (!problems.some(({ check }) => check === "unread")) return true;
    }
    return this.#signal.aborted;
  }

  /** Tries every key until one does something. If none does, that is the trial's symptom. */
  async probe(): Promise<boolean> {
    const keys = everyKey(this.session.screen);
    // A key that may not be tried may be the one that it waits for.
    if (this.gathersLines || !keys.every((key) => this.allows(key))) return false;
    const [start, length] = [this.#freeze(), this.steps.length];
    for (const key of keys) {
      const { changed } = await this.send(key);
      if (changed || this.ended || this.#stalls.count > 0 || this.#signal.aborted) return false;
    }
    await this.#wait(GOALS.painted);
    if (this.ended || !sameGrid(start, currentGrid(this.session.screen))) return false;
    this.steps.length = length;
    this.#own ??= symptom("hang", DEAF, true);
    return true;
  }

  /** The end of its output, as text. */
  printed(): string {
    const piped = this.session.pipedOutputs().map(({ text }) => text);
    const text = [Buffer.concat(this.#output).toString(), ...piped].join("\n");
    // A full-screen program prints its error once it has left the alternate screen.
    const [all = "", last = ""] = [text, text.split(LEAVES_ALTERNATE_SCREEN).at(-1) ?? ""].map(
      (part) => stripVTControlCharacters(part).replaceAll("\r", ""),
    );
    return last.trim() ? last : all;
  }

  end(): Promise<void> {
    return this.session.abort();
  }

  /** A program that prints a banner, or sets its modes, may be far from reading. */
  async #awaitStart(): Promise<void> {
    const { session } = this;
    const isUp = (): boolean => {
      this.#gathersLines = undefined;
      const shows = session.screen.text.trim() !== "";
      if (!session.command) return shows;
      return this.gathersLines ? session.foreground().reading !== "no" : shows;
    };
    const end = now() + session.deadline;
    await this.#wait(PAINTED);
    while (!this.ended && !isUp() && now() < end && !this.#signal.aborted)
      await session.live.nextChange(DURATIONS.frame);
    await this.#wait(PAINTED);
    this.#gathersLines = undefined;
  }

  /**
   * Looking for a program's timers costs more than the key did. So once a program with no event loop
   * has painted each answer before it slept, its sleep is taken for the end of the paint.
   */
  async #awaitPaint(step: MonkeyStep): Promise<boolean> {
    const { session } = this;
    if (!session.command) return this.#wait(PAINTED);
    const rested = await this.#wait(GOALS.idle);
    const isEscape = isKey(step, "Escape");
    if (!isEscape && this.#promptPaints >= PROMPT_PAINTS) return rested;
    const asleep = this.#freeze();
    const painted = await this.#wait(PAINTED);
    if (isEscape || !sendsBytes(step) || this.ended) return painted;
    const isPrompt =
      sameGrid(asleep, currentGrid(session.screen)) && session.foreground().reading === "reads";
    if (!isPrompt) this.#promptPaints = -Infinity;
    else if (!sameGrid(asleep, this.#before)) this.#promptPaints++;
    return painted;
  }

  /** In line mode no key is left unread to show a hang, so it shows as work without end or output. */
  async #awaitWork(): Promise<void> {
    const { session } = this;
    const [start, end] = [this.#freeze(), now() + 2 * session.deadline];
    while (session.peek().busy && !this.#signal.aborted) {
      if (!sameGrid(start, currentGrid(session.screen))) return;
      if (now() >= end) {
        this.#own ??= symptom("hang", BUSY, true);
        return;
      }
      await session.live.nextChange(DURATIONS.frame);
    }
  }

  async #checkInvariant(): Promise<void> {
    const { invariant, avoided } = this.#target;
    const { screen, secrets } = this.session;
    avoided.learn(screen);
    if (!invariant || this.#own || this.ended) return;
    const broken = async (): Promise<string | undefined> => {
      try {
        return (await invariant(screen)) === false ? "The invariant gave false" : undefined;
      } catch (error) {
        return String(error instanceof Error ? error.message : error).split("\n")[0] || "It threw";
      }
    };
    if (!(await broken())) return;
    // The screen may have been half painted.
    await this.#wait(GOALS.quiet);
    const cause = this.ended ? undefined : await broken();
    if (cause) this.#own = symptom("invariant", secrets.mask(cause), true);
  }

  #failed(error: unknown): void {
    // The program has not taken the input, which is for the `unread` check to judge.
    if (error instanceof WaitError) return;
    if (!(error instanceof SessionError) || this.session.command) throw error;
    const { cause = error } = error;
    const text = cause instanceof Error ? (cause.stack ?? cause.message) : String(cause);
    const words = causeIn(text) ?? text.split("\n")[0] ?? "";
    this.#own ??= symptom("crash", this.session.secrets.mask(words), true);
  }

  #saidSomething(): boolean {
    const before = lettersOf(this.#before);
    const { screen } = this.session;
    const piped = this.session.pipedOutputs().map(({ text }) => text);
    // A tiny screen may have kept none of its last words.
    const scrolled =
      screen.rows < 4 || screen.columns < 8 ? this.printed().trimEnd().split("\n").slice(-1) : [];
    return [...screen.lines, ...piped, ...scrolled].some(
      (line) => /\p{L}{2}/u.test(line) && !before.includes(line.replace(/\s+/g, "")),
    );
  }

  #wait(goal: Goal): Promise<boolean> {
    return this.session.finishReacting({ goal, unless: () => this.#signal.aborted });
  }

  #freeze(): Grid {
    return freezeGrid(currentGrid(this.session.screen));
  }
}
