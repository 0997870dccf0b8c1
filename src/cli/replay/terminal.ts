import { writeSync } from "node:fs";
import { Emulator } from "../../emulator/index.js";
import { unlessThrown } from "../../files/unless.js";
import { resetModes } from "../../relay/modes.js";
import { write } from "../output.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const SAVE_TITLE = "\x1b[22;0t";
const RESTORE_TITLE = "\x1b[23;0t";
const STATUS_REPLY = "\x1b[0n";
const REPLY_PATIENCE_MS = 500;
/** Also as the keyboard protocols spell them, since the recording may have turned one on. */
const INTERRUPT = /\x03|\x1b\[(99[\d:]*;5[\d:;]*u|27;5;99~)/;
const QUIT = /^(q|\x1b\[113(;1(:1)?)?(;113)?u)$/;

/** The user's terminal while a recording plays on it. */
export class ReplayTerminal {
  /** Follows what is sent, to know what must be undone. */
  readonly #shadow: Emulator;
  readonly #stopped = new AbortController();
  #signal: NodeJS.Signals | null = null;
  #held = "";
  #restored = false;
  /** Status queries that the terminal has yet to answer. It answers all queries in order. */
  #unanswered = 0;
  #onAnswered = (): void => {};

  constructor() {
    this.#shadow = new Emulator({
      scrollback: 0,
      onReply: (reply) => {
        if (Buffer.from(reply).toString() === STATUS_REPLY) this.#unanswered++;
      },
    });
    process.on("exit", this.#restore);
    for (const signal of SIGNALS) process.on(signal, this.#onSignal);
    if (process.stdin.isTTY) process.stdin.setRawMode(true).on("data", this.#onInput);
    // Scrolls what the user had on the screen out of harm's way.
    process.stdout.write(`${SAVE_TITLE}${"\n".repeat(process.stdout.rows)}\x1b[H`);
  }

  /** Aborts when the user or a signal asks to stop. */
  get stopped(): AbortSignal {
    return this.#stopped.signal;
  }

  show(data: Uint8Array): Promise<void> {
    const text = this.#held + Buffer.from(data).toString("latin1");
    this.#held = /\x1b(\]\d{0,16})?$/.exec(text.slice(-18))?.[0] ?? "";
    const safe = text
      .slice(0, text.length - this.#held.length)
      // A recording may not touch the clipboard. No terminal has a command of this number.
      .replace(/\x1b\]0*(52|5522);/g, "\x1b]52052;")
      // The tty would add a carriage return to a line feed, but not to its twin the vertical tab.
      .replace(/(?<!\r)\n/g, "\v");
    const bytes = Buffer.from(safe, "latin1");
    this.#shadow.write(bytes);
    return write(bytes);
  }

  /** Restores the terminal. If a signal stopped the replay, it then ends the process. */
  async close(): Promise<void> {
    this.#restore();
    if (process.stdin.isTTY && this.#signal !== "SIGHUP") await this.#swallowReplies();
    for (const signal of SIGNALS) process.off(signal, this.#onSignal);
    if (this.#signal) process.kill(process.pid, this.#signal);
  }

  /** The terminal answers the recording's queries, and those answers must not reach the shell. */
  async #swallowReplies(): Promise<void> {
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, REPLY_PATIENCE_MS);
      this.#unanswered++;
      this.#onAnswered = () => {
        clearTimeout(timer);
        resolve();
      };
      process.stdout.write("\x1b[5n");
    });
    process.stdin.off("data", this.#onInput).setRawMode(false).pause();
  }

  readonly #onSignal = (signal: NodeJS.Signals): void => {
    this.#signal = signal;
    this.#stopped.abort();
  };

  readonly #onInput = (data: Buffer): void => {
    const text = data.toString("latin1");
    if (INTERRUPT.test(text)) this.#onSignal("SIGINT");
    else if (QUIT.test(text)) this.#stopped.abort();
    this.#unanswered -= text.split(STATUS_REPLY).length - 1;
    if (this.#unanswered <= 0) this.#onAnswered();
  };

  readonly #restore = (): void => {
    if (this.#restored) return;
    this.#restored = true;
    const sequences = `${resetModes(this.#shadow)}${RESTORE_TITLE}\r\n`;
    // It fails if the terminal has gone, and then there is nothing to restore.
    unlessThrown(() => writeSync(process.stdout.fd, sequences));
  };
}
