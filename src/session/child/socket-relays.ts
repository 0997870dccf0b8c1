import type { PtyProcess } from "../../pty/index.js";

/** A relay answers at once only by a race, and a key that it passes on is seldom ignored. */
const PROMPT_ANSWERS_OF_A_PROGRAM = 5;
const SILENCES_OF_A_PROGRAM = 2;

/**
 * Finds out whether the foreground job is a relay that we do not know by name. Such a job has a
 * socket, goes back to sleep without answering a key, and answers a little later.
 */
export class SocketRelays {
  readonly #child: PtyProcess;
  #record = { group: 0, promptAnswers: 0, silences: 0, relay: false };

  constructor(child: PtyProcess) {
    this.#child = child;
  }

  get found(): boolean {
    return this.#current.relay;
  }

  /** Whether the job might still turn out to be one. */
  get suspected(): boolean {
    const { promptAnswers, silences } = this.#current;
    if (promptAnswers >= PROMPT_ANSWERS_OF_A_PROGRAM || silences >= SILENCES_OF_A_PROGRAM)
      return false;
    return this.#child.job?.relay === undefined && this.#child.holdsSocket();
  }

  note(answer: "prompt" | "late" | "none"): void {
    const record = this.#current;
    if (answer === "prompt") record.promptAnswers++;
    else if (answer === "none") record.silences++;
    else record.relay = true;
  }

  get #current(): { promptAnswers: number; silences: number; relay: boolean } {
    const group = this.#child.job?.group ?? 0;
    if (group !== this.#record.group)
      this.#record = { group, promptAnswers: 0, silences: 0, relay: false };
    return this.#record;
  }
}
