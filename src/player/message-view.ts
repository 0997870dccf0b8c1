import { html } from "./dom.js";

/** A line of a printed screen or of a difference, whose columns must stay under each other. */
const DRAWN = /^[-+]? *\d*>? *[│┌└┆]|^ +\^[ ^]*$/;
const LIST_ITEM = /^ +\S/;
/** Of a longer list in the first paragraph, the rest is folded, to keep what follows it in view. */
const SHOWN_ITEMS = 2;

type Kind = "drawn" | "list" | "prose";

function blockFor(kind: Kind, lines: string[]): HTMLElement[] {
  const text = (some: string[]): string => `${some.join("\n")}\n`;
  if (kind === "drawn") return [html("pre", {}, text(lines))];
  if (kind === "prose" || lines.length <= SHOWN_ITEMS + 1) return [html("p", {}, text(lines))];
  const rest = lines.slice(SHOWN_ITEMS);
  const summary = html("summary", {}, `${rest.length} more lines`);
  return [
    html("p", {}, text(lines.slice(0, SHOWN_ITEMS))),
    html("details", {}, summary, html("p", {}, text(rest))),
  ];
}

/** A failure's message. Its prose wraps, and its screens scroll sideways. */
export function createMessage(message: string): HTMLElement {
  const blocks: { kind: Kind; lines: string[] }[] = [];
  let opening = true;
  for (const line of message.trimEnd().split("\n")) {
    opening &&= line !== "";
    const kind = DRAWN.test(line) ? "drawn" : opening && LIST_ITEM.test(line) ? "list" : "prose";
    const open = blocks.at(-1);
    if (open?.kind === kind) open.lines.push(line);
    else blocks.push({ kind, lines: [line] });
  }
  const elements = blocks.flatMap(({ kind, lines }) => blockFor(kind, lines));
  return html("div", { class: "message" }, ...elements);
}
