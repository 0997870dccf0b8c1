import type { PendingQuestion, SceneInput } from "../../scene/index.js";
import type { ChannelFrame, ChannelHost } from "../channel.js";
import type { Asked } from "./protocol.js";

type Wording = Omit<Asked, "id">;

const PROMPT: Wording = { text: "", options: [], secret: false };

function wordingOf(pending: PendingQuestion): Wording {
  const { options, selected } = pending;
  const choice = { options, selected, secret: pending.secret === true };
  if (pending.type === "question_created") {
    return { text: pending.question, detail: pending.header, ...choice };
  }
  return { text: pending.description ?? "Allow this?", detail: pending.command, ...choice };
}

/** A moved highlight leaves it the same, but another page of a menu does not. */
const meaningOf = (wording: Wording | null): string =>
  JSON.stringify(
    wording && [wording.text, wording.detail, wording.secret, wording.options.map((o) => o.label)],
  );

/** Numbers what the program asks, and lets an answer through only to the question that it names. */
export class Questions {
  #wording: Wording | null = null;
  #id = 0;
  #promptIsOpen = false;
  readonly #beingAnswered = new Set<number>();

  get asked(): Asked | null {
    return this.#wording && { id: this.#id, ...this.#wording };
  }

  take({ events, pending }: ChannelFrame): void {
    let askedAnew = false;
    for (const event of events) {
      if (event.type === "question_created" || event.type === "permission_required") {
        askedAnew = true;
      } else if (event.type === "input_changed") {
        askedAnew ||= !pending && event.active && !this.#promptIsOpen;
        this.#promptIsOpen = event.active;
      } else if (event.type === "scene_state_changed" && event.state === null) {
        // A scene that loses the terminal does not get to say that its prompt has closed.
        this.#promptIsOpen = false;
      }
    }
    const wording = pending ? wordingOf(pending) : this.#promptIsOpen ? PROMPT : null;
    if (askedAnew || meaningOf(wording) !== meaningOf(this.#wording)) this.#id++;
    this.#wording = wording;
  }

  async answer(id: number, input: SceneInput, host: ChannelHost): Promise<void> {
    const check = (): void => {
      if (this.asked?.id !== id) throw new Error("That question is no longer asked");
    };
    check();
    if (this.#beingAnswered.has(id)) throw new Error("That question is already being answered");
    this.#beingAnswered.add(id);
    try {
      // Checked again at its turn: the terminal may be ahead of the last frame.
      await host.send(input, check);
      // A program that shows nothing of an answer must not get it twice.
      if (this.#id === id) this.#id++;
    } finally {
      this.#beingAnswered.delete(id);
    }
  }
}
