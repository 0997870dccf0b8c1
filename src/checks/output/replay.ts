// Reads arrive cut at random, so the live screen skips frames that a faster reader would have met.
// The checks that read output therefore follow it piece by piece on an emulator of their own, which
// is written to only when one of them looks.
import { Emulator } from "../../emulator/index.js";
import { applyEvent } from "../../live/events.js";
import type { LiveTerminal, Sink } from "../../live/index.js";
import { currentGrid, type Grid, Screen } from "../../model/index.js";
import type { CheckContext, Judge, Moment } from "../check.js";
import { type Sequence, Splitter } from "./splitter.js";

/** Hears each piece of output just before it takes effect. */
export interface Follower {
  text?(text: string): void;
  sequence?(sequence: Sequence): void;
  /** An input or a resize is about to reach the program, or the check is asked for its verdict. */
  pause?(reason: "input" | "verdict"): void;
  /** The size or the colours have changed. */
  reshaped?(): void;
}

/** Enough to hold the part of a tall frame that scrolls away. */
const SCROLLBACK = 500;
/** Output that nobody has looked at is written once there is this much of it. */
const MAX_BACKLOG = 1024 * 1024;
const MAX_TYPED = 200;
/** Ctrl+L in each keyboard protocol, or a line that ends in a command which clears. */
const ASKS_TO_CLEAR =
  /(?:\f|\x1b\[108[\d:]*;5[\d:;]*u|\x1b\[27;5;108~|(?:^|[\s;&|/])(?:clear|reset|cls)\s*\r)$/;

const replays = new WeakMap<LiveTerminal, Replay>();

export class Replay {
  readonly #context: CheckContext;
  readonly #emulator: Emulator;
  readonly #followers = new Set<Follower>();
  readonly #leave: () => void;
  readonly #splitter = new Splitter({
    text: (text, start) => {
      this.#heard = start;
      for (const follower of this.#followers) follower.text?.(text);
    },
    sequence: (sequence, last) => {
      this.#heard = last;
      for (const follower of this.#followers) follower.sequence?.(sequence);
    },
  });
  #backlog: Uint8Array[] = [];
  #backlogBytes = 0;
  #chunk: Buffer = Buffer.alloc(0);
  /** In the chunk: how much the emulator has, and where the piece that is being heard takes effect. */
  #written = 0;
  #heard = 0;
  #input: string | null = null;
  #typed = "";

  /** The checks of a session share one. */
  static of(context: CheckContext): Replay {
    const replay = replays.get(context.live) ?? new Replay(context);
    replays.set(context.live, replay);
    return replay;
  }

  private constructor(context: CheckContext) {
    const { live, capabilities } = context;
    const { columns, rows, colors: theme } = currentGrid(live.emulator.screen);
    this.#context = context;
    this.#emulator = new Emulator({ columns, rows, theme, capabilities, scrollback: SCROLLBACK });
    const reshape: Sink["event"] = (event) => {
      applyEvent(this.emulator, event);
      for (const follower of this.#followers) follower.reshaped?.();
    };
    this.#leave = live.subscribe({
      output: ({ data }) => this.#output(Buffer.from(data.buffer, data.byteOffset, data.length)),
      beforeInput: () => {
        for (const follower of this.#followers) follower.pause?.("input");
        this.#input = context.lastInput();
      },
      input: ({ data }) => {
        this.#typed = (this.#typed + Buffer.from(data.subarray(-MAX_TYPED))).slice(-MAX_TYPED);
      },
      resize: reshape,
      theme: reshape,
    });
  }

  /** The terminal as it is before the piece that is being heard. */
  get emulator(): Emulator {
    return this.#upTo(this.#heard);
  }

  get grid(): Grid {
    return currentGrid(this.emulator.screen);
  }

  get moment(): Moment {
    return { screen: Screen.from(this.emulator.snapshot()), input: this.#input };
  }

  /** Whether the user's last input was a request to clear the screen. */
  get askedToClear(): boolean {
    return ASKS_TO_CLEAR.test(this.#typed);
  }

  follow(follower: Follower): Judge {
    this.#followers.add(follower);
    return {
      findings: () => {
        follower.pause?.("verdict");
        return [];
      },
      dispose: () => {
        this.#followers.delete(follower);
        if (this.#followers.size > 0) return;
        this.#leave();
        this.#emulator.close();
        replays.delete(this.#context.live);
      },
    };
  }

  #output(chunk: Buffer): void {
    this.#chunk = chunk;
    this.#splitter.write(chunk);
    this.#backlog.push(chunk.subarray(this.#written));
    this.#backlogBytes += chunk.length - this.#written;
    this.#written = this.#heard = 0;
    if (this.#backlogBytes > MAX_BACKLOG) this.#upTo(0);
  }

  #upTo(index: number): Emulator {
    if (this.#backlog.length > 0) this.#emulator.write(Buffer.concat(this.#backlog.splice(0)));
    this.#backlogBytes = 0;
    if (index > this.#written) this.#emulator.write(this.#chunk.subarray(this.#written, index));
    this.#written = Math.max(this.#written, index);
    return this.#emulator;
  }
}
