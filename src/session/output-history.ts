import type { EmulatorOptions } from "../emulator/index.js";
import { now } from "../live/clock.js";
import type { TerminalEvent } from "../live/events.js";
import type { SessionAction, SessionObserver } from "./observer.js";

/** Playing this much of a full-screen program's output again takes seconds. */
export const HISTORY_LIMIT = 8 * 1024 * 1024;
/** What keeping one more entry costs, in bytes, so that tiny writes meet the limit too. */
const ENTRY_BYTES = 16;

export interface HistoryEntry {
  event: TerminalEvent;
  time: number;
  /** The last input before it, as the spec wrote it. */
  input: string | undefined;
}

/** What changed the screen since the start. It copies nothing, and is played only when asked for. */
export class OutputHistory implements SessionObserver {
  readonly entries: HistoryEntry[] = [];
  /** For a terminal that is as the session's was at its start. */
  readonly options: EmulatorOptions;
  lastInput: string | undefined;
  #room = HISTORY_LIMIT;

  constructor({ columns, rows, scrollback, theme, capabilities }: EmulatorOptions) {
    this.options = { columns, rows, scrollback, theme, capabilities };
  }

  /** False past the limit, where the entries are only those before it. */
  get complete(): boolean {
    return this.#room >= 0;
  }

  action({ kind, label }: SessionAction): undefined {
    if (kind === "input") this.lastInput = label;
  }

  event(event: TerminalEvent): void {
    if (event.type === "input" || event.type === "exit" || !this.complete) return;
    this.#room -= ENTRY_BYTES + (event.type === "output" ? event.data.length : 0);
    if (this.complete) this.entries.push({ event, time: now(), input: this.lastInput });
  }
}
