import { type RichText, richTextToPlainText } from "../../model/index.js";
import type { SceneEvent } from "../../scene/index.js";
import type { PageMessage } from "./protocol.js";

const MAX_MESSAGES = 200;
const MAX_CHARACTERS = 20_000;

function textOf(content: readonly RichText[]): string {
  const text = content.map((line) => richTextToPlainText(line)).join("\n");
  return text.length > MAX_CHARACTERS ? `…${text.slice(-MAX_CHARACTERS)}` : text;
}

/** The latest messages of the scenes. */
export class MessageLog {
  /** An erased message is `null`, so that a later update does not replace the one before it. */
  readonly #entries: (PageMessage | null)[] = [];
  #count = 0;

  get messages(): PageMessage[] {
    return this.#entries.filter((entry) => entry !== null);
  }

  take(event: SceneEvent): void {
    if (event.type !== "message_created" && event.type !== "last_message_updated") return;
    const replaced = event.type === "last_message_updated" ? this.#entries.pop() : null;
    const echo = event.echo ?? replaced?.echo ?? false;
    this.#entries.push(event.content && { id: ++this.#count, text: textOf(event.content), echo });
    if (this.#entries.length > MAX_MESSAGES) this.#entries.shift();
  }
}
