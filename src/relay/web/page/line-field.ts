import { html } from "../../../player/dom.js";

const LINE_BREAK = /\r\n|[\r\n]/;

/** The page's one field. It lasts from question to question, with its focus and its draft. */
export class LineField {
  readonly input = html("input", {
    type: "text",
    "aria-label": "Answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  readonly note = html("p", { class: "quiet" });
  /** The later lines of a paste. Each takes the field once the one before has been sent. */
  #waiting: string[] = [];
  /** The draft was typed for a secret that this page has not answered. */
  #holdsSecret = false;

  constructor() {
    const { input } = this;
    input.addEventListener("paste", (event) =>
      this.#splitLines(event, event.clipboardData?.getData("text/plain")),
    );
    input.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") this.#splitLines(event, event.data);
    });
    input.addEventListener("keydown", ({ key }) => key === "Escape" && this.#hold([]));
  }

  /** `asksAnew` says that a question has come which this page has not seen. */
  setSecret(secret: boolean, asksAnew: boolean): void {
    if (!secret && this.#holdsSecret) {
      this.input.value = "";
      this.#hold([]);
    }
    this.#holdsSecret = secret && (asksAnew || this.#holdsSecret);
    this.input.type = secret ? "password" : "text";
  }

  /** Empties the field. `restore` puts the line back, before whatever was typed since. */
  take(): { line: string; restore(): void } {
    const { input } = this;
    const line = input.value;
    const wasSecret = input.type === "password";
    const [next = "", ...rest] = this.#waiting;
    input.value = next;
    this.#hold(rest);
    this.#holdsSecret = false;
    const restore = (): void => {
      this.#holdsSecret = input.type === "password";
      if (wasSecret) return;
      if (input.value !== "") this.#hold([input.value, ...this.#waiting]);
      input.value = line;
    };
    return { line, restore };
  }

  /** A field of one line would join the lines of a paste, and they would run as one command. */
  #splitLines(event: Event, text: string | null | undefined): void {
    if (!text || !LINE_BREAK.test(text)) return;
    event.preventDefault();
    const [first = "", ...rest] = text.replace(/[\r\n]+$/, "").split(LINE_BREAK);
    const { input } = this;
    input.setRangeText(first, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    this.#hold([...rest, ...this.#waiting]);
  }

  #hold(lines: string[]): void {
    this.#waiting = lines;
    const count = lines.length === 1 ? "1 more line waits" : `${lines.length} more lines wait`;
    this.note.textContent = lines.length > 0 ? `${count} for this field. Escape drops that.` : "";
  }
}
