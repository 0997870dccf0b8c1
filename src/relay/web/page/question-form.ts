import { button, html } from "../../../player/dom.js";
import type { Asked, Keystroke, PageUpdate, Taker } from "../protocol.js";
import { keyButtons } from "./keys.js";
import { LineField } from "./line-field.js";
import { press, send } from "./requests.js";

const HEADINGS: Record<Taker, string> = {
  prompt: "The program is waiting for a line",
  pager: "A pager is open. It takes its own keys, such as q to leave or /text to search",
  screen: "A full-screen program is running",
  program: "No question is waiting",
};
const DISCONNECTED = "Nothing was sent, since the page is not connected to ghostspec.";

/** What the program asks, with a button for each option, a field for a line, and keys. */
export class QuestionForm {
  readonly element: HTMLElement;
  readonly field = new LineField();
  readonly #refusal = html("p", { class: "refusal", role: "alert" });
  readonly #legend = html("legend");
  readonly #question = html("div");
  readonly #controls: HTMLElement;
  #options: HTMLButtonElement[] = [];
  #update: PageUpdate | null = null;
  #connected = false;
  #answered: number | null = null;
  /** A refusal holds for as long as this stays the same. */
  #situation = "";

  constructor() {
    const line = html("div", { class: "line" }, this.field.input, html("button", {}, "Send"));
    const keys = keyButtons((key) => this.press(key));
    const hint = "The screen takes keys while it has the focus. Shift+Escape leaves it.";
    this.#controls = html(
      "div",
      { class: "controls" },
      line,
      keys,
      this.field.note,
      html("p", { class: "quiet hint" }, hint),
    );
    const fieldset = html("fieldset", {}, this.#legend, this.#question);
    const form = html("form", { "aria-label": "Question" }, fieldset);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    this.element = html("footer", {}, this.#refusal, form);
  }

  /** `cursorLine` is the text of the cursor's row. */
  show(update: PageUpdate, cursorLine: string): void {
    const { asked, taker, readOnly, ending } = update;
    const isNew = asked?.id !== this.#update?.asked?.id;
    const situation = JSON.stringify([asked?.id, taker, cursorLine, ending]);
    if (situation !== this.#situation || !this.#connected) this.#refusal.textContent = "";
    [this.#update, this.#situation, this.#connected] = [update, situation, true];
    this.#legend.textContent = asked?.text || HEADINGS[ending === null ? taker : "program"];
    if (isNew) this.#build(asked);
    for (const [index, option] of this.#options.entries()) {
      option.setAttribute("aria-current", `${index === asked?.selected}`);
    }
    this.field.setSecret(!!asked?.secret, isNew);
    this.field.input.placeholder = this.#options.length > 0 ? "Or type an answer" : "";
    if (readOnly || ending !== null) this.#controls.remove();
    else if (!this.#controls.isConnected) this.#question.after(this.#controls);
    this.#enable();
  }

  /** Until the next update, the question that shows may not be the one that is asked. */
  disconnect(): void {
    this.#connected = false;
    this.#enable();
  }

  press(key: Keystroke): void {
    if (this.#update?.ending === null) void this.#attempt(() => press(key));
  }

  // The buttons are made anew, so that half a click does not pass to the next question.
  #build(asked: Asked | null): void {
    this.#options = (asked?.options ?? []).map(({ label, description }, index) => {
      const made = button(label, () => asked && void this.#choose(asked.id, index));
      if (description) made.append(html("small", {}, description));
      return made;
    });
    this.#question.replaceChildren(
      ...(asked?.detail ? [html("pre", {}, asked.detail)] : []),
      ...(this.#options.length > 0 ? [html("div", { class: "options" }, ...this.#options)] : []),
    );
  }

  async #choose(question: number, index: number): Promise<void> {
    this.#answered = question;
    this.#enable();
    if (await this.#attempt(() => send("/answer", { type: "select", index, question }))) return;
    this.#answered = null;
    this.#enable();
  }

  #submit(): void {
    if (!this.#update) return;
    const { asked, taker } = this.#update;
    const { line: content, restore } = this.field.take();
    const request = (): Promise<void> =>
      asked
        ? send("/answer", { type: "text", content, question: asked.id })
        : send("/line", { content, taker });
    void this.#attempt(request).then((sent) => sent || restore());
  }

  async #attempt(request: () => Promise<void>): Promise<boolean> {
    this.#refusal.textContent = "";
    try {
      if (!this.#connected) throw new Error(DISCONNECTED);
      await request();
      return true;
    } catch (error) {
      this.#refusal.textContent = (error as Error).message;
      return false;
    }
  }

  #enable(): void {
    const { readOnly, asked } = this.#update ?? {};
    const locked = readOnly || !this.#connected || this.#answered === asked?.id;
    for (const option of this.#options) option.disabled = locked;
  }
}
