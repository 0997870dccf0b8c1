import { currentGrid } from "../model/index.js";
import type { PendingQuestion } from "../scene/index.js";
import type { Session } from "../session/index.js";

const ENDS_LINE = new Set([0x03, 0x04, 0x0a, 0x0d]);
const PROMPT = /\p{L}.*[?:]$/u;

/**
 * A plain question such as `Name: `. The screen alone cannot tell that from a line of output, so no
 * scene reports it. It is one when the program stops there to read, which the caller must know.
 */
export class LinePrompt {
  readonly #session: Session;
  /** What follows the prompt on its line is then the user's, whatever it ends with. */
  #typing = false;
  #prompt: string | undefined;

  constructor(session: Session) {
    this.#session = session;
    session.live.subscribe({
      input: ({ data }) => {
        this.#typing = !ENDS_LINE.has(data.at(-1) ?? 0);
      },
    });
  }

  read(): PendingQuestion | null {
    const { screen, emulator } = this.#session;
    const { cursor, cursorVisible, texts } = currentGrid(screen);
    const line = texts[cursor.row] ?? "";
    if (!cursorVisible || emulator.modes.alternateScreen) return null;
    if (!this.#typing) {
      const isAtEnd = screen
        .row(cursor.row)
        .slice(cursor.column)
        .every(({ text }) => text.trim() === "");
      this.#prompt = isAtEnd && PROMPT.test(line) ? line : undefined;
    }
    if (!this.#prompt || !line.startsWith(this.#prompt)) return null;
    return { type: "question_created", question: this.#prompt.trim(), options: [] };
  }
}
