import { now } from "../../live/clock.js";
import type { PtyProcess } from "../../pty/index.js";
import { backOff } from "../../pty/real-time.js";
import type { Delays } from "../delays.js";
import type { SessionState } from "../state.js";
import { isLoneEscape } from "../transport.js";
import { Activity } from "./activity.js";
import { BlindPacer, LONGEST_DOUBT } from "./blind-pacer.js";
import { PollingThread } from "./polling-thread.js";
import { SocketRelays } from "./socket-relays.js";
import { type BeforeInput, LONGEST_TIMER_WAIT, TimerWait } from "./timer-wait.js";

/** How long a child may take to start, to read a key, or to handle one, before the next is sent. */
const BUSY_TIMEOUT = 2000;
/** A child that sleeps this long with input unread is not reading, and the keys are typed ahead. */
const ASLEEP_TIMEOUT = 250;
/** How long an input waits for a busy child to print something. */
const REACTION_TIMEOUT = 100;
/** Longer than a spinner's frame, so output with this much stillness after it was not one. */
const STILL_AFTER_ANSWER = 150;
/** tmux takes keys that come within a millisecond for a paste, and skips its bindings. */
const RELAY_GAP = 2;
/** A program that sleeps on a timer this short has put off its answer itself. */
const THROTTLE_TIMER = 50;

/** Spaces inputs by what the child does, so that each arrives in a read of its own. */
export class Pacer {
  readonly activity = new Activity();
  readonly #child: PtyProcess;
  readonly #state: SessionState;
  readonly #blind: BlindPacer;
  readonly #socketRelays: SocketRelays;
  readonly #pollingThread: PollingThread;
  /** Each is set when its wait ran out, so that a child that never rests costs that only once. */
  #neverIdle = false;
  #notReading = false;
  /** Set while input goes where we may not look, such as another user's terminal behind sudo. */
  #unseenReads = false;
  #nextInputAt = 0;
  /** A lone Escape that the child may still join to the next key. */
  #escape: { wait: TimerWait; answered: boolean } | undefined;
  /** A resize that the child may still repaint for. */
  #repaint: TimerWait | undefined;

  constructor(child: PtyProcess, state: SessionState) {
    this.#child = child;
    this.#state = state;
    this.#blind = new BlindPacer(child, state, this.activity);
    this.#socketRelays = new SocketRelays(child);
    this.#pollingThread = new PollingThread(child);
  }

  /** The longest that the pacer's own caution can keep `settled` false. */
  get caution(): number {
    if (this.#escape || this.#repaint) return LONGEST_TIMER_WAIT;
    return this.#watched ? 0 : LONGEST_DOUBT;
  }

  async beforeInput(): Promise<void> {
    while (now() < this.#nextInputAt && !this.#over)
      await this.#state.live.nextChange(this.#nextInputAt - now());
    if (this.#escape) await this.#outlastEscape();
    await this.#untilAsleep();
    if (!this.#watched) await this.#blind.untilStarted();
  }

  /** Calls `deliver`, which sends `bytes`, and lets the child react. */
  async input(bytes: Uint8Array, delays: Delays, deliver: () => Promise<void>): Promise<void> {
    const { writes } = this.#state.live;
    const { animating } = this.activity;
    const loneEscape = isLoneEscape(bytes);
    const fixedPause = loneEscape ? delays.escapeDelay : delays.keyDelay;
    const before: BeforeInput = { mark: this.#child.mark };
    if (loneEscape) before.timers = this.#child.timers();
    const guesses = fixedPause === undefined;
    // Escape gets a longer wait below, in which its answer can come.
    const kind = loneEscape ? "report" : guesses && !this.#watched && this.#blind.kindOf(bytes);
    this.activity.sawInput();
    await deliver();

    const seen = await this.#untilReaction(writes);
    if (!seen && guesses) await this.#blind.untilAnswered(writes, kind || "key");
    else if (guesses && !loneEscape) await this.#lookForRelay(writes, before);
    if (!seen) this.activity.sawInput();

    if (loneEscape && guesses) {
      // The program's timer starts only when it has handled the key.
      await this.#untilAsleep();
      const answered = this.#state.live.writes !== writes && !animating;
      const watched = seen && (answered || !this.#socketRelays.suspected);
      this.#escape = { wait: new TimerWait(this.#child, before, watched), answered };
    }
    const poll = seen ? this.#pollingThread.pauseAfterKey(this.#state.live.writes !== writes) : 0;
    const gap = poll + (this.#child.job?.relay === "local" ? RELAY_GAP : 0);
    this.#nextInputAt = now() + Math.max(fixedPause ?? 0, delays.keyDelay ?? 0, gap);
  }

  /** Calls `deliver`, which tells the child of its new size, and lets the child react. */
  async resize(deliver: () => void): Promise<void> {
    const { writes } = this.#state.live;
    const before = { mark: this.#child.mark };
    this.activity.sawInput();
    deliver();
    const seen = await this.#untilReaction(writes);
    if (!seen) await this.#blind.untilAnswered(writes, "report");
    this.#repaint = new TimerWait(this.#child, before, seen);
  }

  /** Waits until the program has finished the work in hand, and takes what it printed. */
  async untilIdle(): Promise<void> {
    await this.#untilAsleep();
    if (!this.#watched) await this.#blind.untilIdle();
  }

  /** Takes what the program has printed, and says whether it is known to be idle. */
  rests(): boolean {
    const idle = this.#child.idle();
    this.#child.flushOutput();
    return idle !== false && (this.#watched || this.#blind.doubtFor === 0);
  }

  /** As `rests`, and no Escape or resize is waiting on one of the program's timers. */
  settled(): boolean {
    if (this.#escape && !this.#escapeIsThrough()) return false;
    if (this.#repaint?.isOver() === false) return false;
    this.#repaint = undefined;
    return this.rests();
  }

  /** Whether the program that takes the keys is one that we can see. */
  get #watched(): boolean {
    const { job } = this.#child;
    return (
      job !== null && job.relay !== "remote" && !this.#unseenReads && !this.#socketRelays.found
    );
  }

  get #over(): boolean {
    return this.#state.closed || this.#state.live.exit !== null;
  }

  async #untilAsleep(): Promise<void> {
    const timeout = this.#neverIdle ? 0 : Math.min(BUSY_TIMEOUT, this.#state.deadline / 2);
    this.#neverIdle = !(await this.#until(() => this.#child.idle() !== false, timeout));
    this.#child.flushOutput();
  }

  /** Waits until the child has printed or gone back to sleep. False if that cannot be seen. */
  async #untilReaction(writes: number): Promise<boolean> {
    const read = await this.#untilRead();
    // A relay that is stuck or flooded says nothing of what its program has read.
    this.#unseenReads = read === null || (!read && this.#child.job?.relay === "local");
    if (!this.#watched) return false;
    await this.#until(
      () => this.#state.live.writes !== writes || this.#child.idle() !== false,
      this.#neverIdle ? 0 : REACTION_TIMEOUT,
    );
    this.#child.flushOutput();
    return true;
  }

  async #untilRead(): Promise<boolean | null> {
    const began = now();
    let awakeAt = began;
    for (;;) {
      const read = await this.#child.inputConsumed(this.#notReading ? 0 : 10);
      if (read !== false) this.#notReading = false;
      if (read !== false || this.#notReading || this.#state.closed) return read;
      if (!this.#child.idle()) awakeAt = now();
      this.#notReading = now() - awakeAt > ASLEEP_TIMEOUT || now() - began > BUSY_TIMEOUT;
    }
  }

  async #lookForRelay(writes: number, { mark }: BeforeInput): Promise<void> {
    const relays = this.#socketRelays;
    if (this.#state.live.writes !== writes) return relays.note("prompt");
    if (this.#notReading || !relays.suspected || this.#child.lineMode()?.canonical) return;
    const timers = this.#child.timers(mark);
    if (timers?.some((length) => length > 0 && length <= THROTTLE_TIMER)) return;
    relays.note((await this.#blind.answersLate(writes)) ? "late" : "none");
  }

  async #outlastEscape(): Promise<void> {
    for (const began = now(); !this.#over; await backOff(began)) {
      if (!this.#escapeIsThrough()) continue;
      if (this.#child.job?.relay !== "local" || this.#notReading) break;
      // The relay may have let go of the key just now, and its program may hold it next.
      await this.#untilRead();
      if (this.#escapeIsThrough()) break;
    }
    this.#escape = undefined;
  }

  #escapeIsThrough(): boolean {
    if (!this.#escape || this.#escape.wait.isOver()) return true;
    // A prompt answer, and then stillness, shows that it was taken for a key. A timer that is still
    // running is then for something else, such as a second Escape.
    const still = (): boolean => this.activity.quietFor >= STILL_AFTER_ANSWER;
    if (!this.#escape.answered || !still() || this.#child.idle() === false) return false;
    this.#child.flushOutput();
    return still();
  }

  async #until(done: () => boolean, timeout: number): Promise<boolean> {
    for (const began = now(); !done(); await this.activity.nap(began)) {
      if (now() - began >= timeout || this.#state.closed) return false;
    }
    return true;
  }
}
