import type { PendingQuestion, SceneInput } from "../../scene/index.js";
import type { ChannelFrame, ChannelHost } from "../channel.js";
import type { Asked, Taker } from "./protocol.js";

type Wording = Omit<Asked, "id">;

const kindOf = (taker: Taker): Taker => (taker === "prompt" ? "program" : taker);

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
  #state: string | null = null;
  #alternate = false;
  readonly #beingAnswered = new Set<number>();

  get asked(): Asked | null {
    return this.#wording && { id: this.#id, ...this.#wording };
  }

  get taker(): Taker {
    if (this.#state?.startsWith("pager(")) return "pager";
    if (this.#alternate) return "screen";
    return this.#promptIsOpen ? "prompt" : "program";
  }

  take({ snapshot, events, pending }: ChannelFrame): void {
    let askedAnew = false;
    for (const event of events) {
      if (event.type === "question_created" || event.type === "permission_required") {
        askedAnew = true;
      } else if (event.type === "input_changed") this.#promptIsOpen = event.active;
      else if (event.type === "scene_state_changed") {
        this.#state = event.state;
        // A scene that loses the terminal does not get to say that its prompt has closed.
        if (event.state === null) this.#promptIsOpen = false;
      }
    }
    this.#alternate = snapshot.alternate;
    const wording = pending && wordingOf(pending);
    if (askedAnew || meaningOf(wording) !== meaningOf(this.#wording)) this.#id++;
    this.#wording = wording;
  }

  /** A line may be typed ahead of a prompt, but must not become a password or an editor's commands. */
  enter(line: string, meantFor: Taker, host: ChannelHost): Promise<void> {
    return host.enter(line, () => {
      if (this.#wording) throw new Error("The line was not sent, since a question has come");
      if (kindOf(this.taker) !== kindOf(meantFor))
        throw new Error("The line was not sent, since another program now has the screen");
    });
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
