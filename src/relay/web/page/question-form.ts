import { button, html } from "../../../player/dom.js";
import type { SceneInput } from "../../../scene/contract.js";
import type { Asked, PageAnswer } from "../protocol.js";

/** The waiting question, with a button for each option and a field for text. */
export class QuestionForm {
  readonly element: HTMLElement;
  readonly #send: (answer: PageAnswer) => Promise<void>;
  readonly #refusal = html("p", { class: "refusal", role: "alert" });
  readonly #form = html("form", { "aria-label": "Question" });
  #shown: { id: number; controls: HTMLFieldSetElement; options: HTMLElement[] } | null = null;
  #sending: number | null = null;
  #locked = true;
  /** Whoever answered by typing is likely to type the next answer too. */
  #typing = false;

  constructor(send: (answer: PageAnswer) => Promise<void>) {
    this.#send = send;
    this.element = html("footer", {}, this.#refusal, this.#form);
  }

  show(asked: Asked | null, readOnly: boolean): void {
    this.#locked = readOnly;
    const isNew = asked?.id !== this.#shown?.id;
    if (!asked) {
      this.#shown = null;
      this.#form.replaceChildren(html("p", { class: "quiet" }, "No question is waiting."));
    } else if (isNew) this.#build(asked, readOnly);
    for (const [index, option] of (this.#shown?.options ?? []).entries()) {
      option.setAttribute("aria-current", `${index === asked?.selected}`);
    }
    this.#enable();
    if (!asked || !isNew || !this.#typing) return;
    // Once only, or typing meant for one question could run on into another.
    this.#typing = false;
    this.#form.querySelector("input")?.focus();
  }

  /** Until the next update, the question that shows may not be the one that is asked. */
  disconnect(): void {
    this.#locked = true;
    this.#enable();
  }

  // All is made anew, so that neither a draft nor half a click passes to the next question.
  #build({ id, text, detail, options, secret }: Asked, readOnly: boolean): void {
    const buttons = options.map(({ label, description }, index) => {
      const made = button(label, () => this.#answer(id, { type: "select", index }));
      if (description) made.append(html("small", {}, description));
      return made;
    });
    const field = html("input", {
      type: secret ? "password" : "text",
      "aria-label": "Answer",
      placeholder: options.length > 0 ? "Or type an answer" : "",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const controls = html(
      "fieldset",
      {},
      html("legend", {}, text || "The program is waiting for a line"),
      detail ? html("pre", {}, detail) : undefined,
      buttons.length > 0 && html("div", { class: "options" }, ...buttons),
      !readOnly && html("div", { class: "line" }, field, html("button", {}, "Send")),
    );
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      void this.#answer(id, { type: "text", content: field.value });
    };
    this.#form.replaceChildren(controls);
    this.#shown = { id, controls, options: buttons };
  }

  async #answer(question: number, input: SceneInput): Promise<void> {
    this.#refusal.textContent = "";
    this.#typing = input.type === "text";
    this.#sending = question;
    this.#enable();
    try {
      await this.#send({ ...input, question });
    } catch (error) {
      this.#refusal.textContent = (error as Error).message;
      this.#typing = false;
      if (this.#sending === question) this.#sending = null;
      this.#enable();
    }
  }

  #enable(): void {
    if (!this.#shown) return;
    this.#shown.controls.disabled = this.#locked || this.#sending === this.#shown.id;
  }
}
