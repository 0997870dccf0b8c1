import { escapeControls } from "../../../model/escape.js";
import { html } from "../../../render/player/dom.js";
import type { Message } from "../protocol.js";

/** Pixels from the end of the list within which a reader is taken to be following it. */
const NEAR_THE_END = 24;

function entryFor({ text, echo }: Message): HTMLElement {
  return html("li", echo ? { class: "echo" } : {}, text.replace(/[^\n]+/g, escapeControls));
}

export function createMessageList() {
  const list = html("ol", { role: "log", "aria-label": "Messages" });
  const element = html("aside", { hidden: "" }, list);
  const entries = new Map<number, HTMLElement>();
  /** Entries that stay are left alone, so that a selection in them survives. Ids only grow. */
  const show = (messages: readonly (Message | number)[]): void => {
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
    const ids = new Set(messages.map((item) => (typeof item === "number" ? item : item.id)));
    for (const [id, entry] of entries) {
      if (!ids.has(id) && entries.delete(id)) entry.remove();
    }
    for (const item of messages) {
      if (typeof item === "number" || entries.has(item.id)) continue;
      entries.set(item.id, list.appendChild(entryFor(item)));
    }
    element.hidden = entries.size === 0;
    if (following) list.scrollTop = list.scrollHeight;
  };
  return { element, show };
}
