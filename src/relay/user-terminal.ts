import { stty } from "../pty/line-mode.js";

/** The terminal that ghostspec itself runs in, if there is one. */
export class UserTerminal {
  /** The settings of a terminal that takes our output while the input comes from elsewhere. */
  #saved: string | null = null;

  get size(): { columns: number; rows: number } | null {
    const { columns = 0, rows = 0 } = [process.stdout, process.stderr].find((s) => s.isTTY) ?? {};
    return columns > 0 && rows > 0 ? { columns, rows } : null;
  }

  /** From here on, the program's own terminal does all echoing, editing and signalling. */
  enterRawMode(): void {
    const { stdin, stdout } = process;
    // Off first, since Node ignores a mode that it believes is already set.
    if (stdin.isTTY) stdin.setRawMode(false).setRawMode(true);
    else if (stdout.isTTY) this.#saved ??= stty(1, "-g");
    // Node's raw mode still adds a carriage return to each line feed, which moves the cursor.
    if (stdout.isTTY && (stdin.isTTY || this.#saved)) stty(1, "-opost");
  }

  restore(): void {
    // On a terminal that has hung up this fails, and Node reports that as an event.
    if (process.stdin.isTTY) process.stdin.setRawMode(false);
    if (this.#saved) stty(1, this.#saved);
    this.#saved = null;
  }
}
