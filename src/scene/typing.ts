import { decodeInput, type InputEvent } from "../emulator/input-events.js";
import { cursorLineIndex, type Snapshot } from "../model/index.js";
import { lineStart, rowAt, rowsBetween, textOf } from "./builtin/rows.js";

const ENDS_LINE = new Set(["Enter", "Ctrl+j", "Ctrl+c", "Ctrl+d", "Ctrl+z", "Escape"]);
/** Only the end of what was typed is compared with the screen. */
const MAX_KEPT = 4096;

/** The cursor's line, up to the cursor and whole. */
function cursorLine(snapshot: Snapshot): { index: number; before: string; text: string } {
  const cursor = cursorLineIndex(snapshot);
  const index = lineStart(snapshot, cursor);
  const above = textOf(rowsBetween(snapshot, index, cursor));
  const { text, width } = rowAt(snapshot, cursor);
  const before = text.slice(0, Math.max(0, text.length - (width - snapshot.cursor.x)));
  return { index, before: (above + before).trimEnd(), text: (above + text).trimEnd() };
}

/** Follows the keys of a line that has not been entered. The screen cannot tell them from output. */
export class Typing {
  /** What they type, as far as that is known without the program's own editing. */
  text = "";
  /** Where the first of them met the cursor. */
  #start: { index: number; prompt: string } | null = null;

  /** `shown` is the screen that the input met. Returns whether it holds any key. */
  take(data: Uint8Array, shown: Snapshot | undefined): boolean {
    const events: InputEvent[] = [];
    decodeInput(data, events);
    const line = shown && cursorLine(shown);
    let ended = false;
    let hasKey = false;
    for (const event of events) {
      if (event.type !== "paste" && (event.type !== "key" || event.action === "release")) continue;
      hasKey = true;
      const key = event.type === "key" ? event.key : "";
      if (ENDS_LINE.has(key)) {
        [this.text, this.#start, ended] = ["", null, true];
        continue;
      }
      if (line && !ended && !this.#isOn(line)) {
        [this.text, this.#start] = ["", { index: line.index, prompt: line.before }];
      }
      if (key === "Ctrl+u") this.text = "";
      else if (key === "Backspace") this.text = this.text.replace(/.$/su, "");
      else this.text = (this.text + event.text).slice(-MAX_KEPT);
    }
    return hasKey;
  }

  /** Whether the cursor's line shows something that was typed there. */
  showsOn(snapshot: Snapshot): boolean {
    const line = cursorLine(snapshot);
    const typed = this.text.trimEnd();
    if (typed !== "" && line.before.endsWith(typed)) return true;
    // Keys such as Up and Tab put text there too. On a full screen, they only move the cursor.
    const prompt = this.#start?.prompt;
    return !snapshot.alternate && !!prompt && this.#isOn(line) && line.text !== prompt;
  }

  #isOn({ index, text }: { index: number; text: string }): boolean {
    return this.#start?.index === index && text.startsWith(this.#start.prompt);
  }
}
