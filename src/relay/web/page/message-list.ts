import { escapeControls } from "../../../model/escape.js";
import { html } from "../../../player/dom.js";
import type { PageMessage } from "../protocol.js";

/** Pixels from the end of the list within which a reader is taken to be following it. */
const NEAR_THE_END = 24;

function entryFor({ text, echo }: PageMessage): HTMLElement {
  return html("li", echo ? { class: "echo" } : {}, text.replace(/[^\n]+/g, escapeControls));
}

export function createMessageList() {
  const list = html("ol", { role: "log", "aria-label": "Messages" });
  const element = html("aside", { hidden: "" }, list);
  const entries = new Map<number, HTMLElement>();
  let following = true;
  const follow = (): void => {
    if (following) list.scrollTop = list.scrollHeight;
  };
  list.addEventListener("scroll", () => {
    following = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END;
  });
  new ResizeObserver(follow).observe(list);
  /** Entries that stay are left alone, so that a selection in them survives. Ids only grow. */
  const show = (messages: readonly (PageMessage | number)[]): void => {
    const ids = new Set(messages.map((item) => (typeof item === "number" ? item : item.id)));
    for (const [id, entry] of entries) {
      if (!ids.has(id) && entries.delete(id)) entry.remove();
    }
    for (const item of messages) {
      if (typeof item === "number" || entries.has(item.id)) continue;
      entries.set(item.id, list.appendChild(entryFor(item)));
    }
    element.hidden = entries.size === 0;
    follow();
  };
  return { element, show };
}
