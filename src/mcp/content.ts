// A reply as a tool's result, in a size that a model's client takes.
import type { Snapshot } from "../model/index.js";
import { formatReply } from "../remote/format.js";
import type { Reply } from "../remote/reply.js";
import { CELL_HEIGHT, CELL_WIDTH } from "../render/layout/metrics.js";

/** About 5,000 tokens of prose, and under the 25,000 at which clients cut even the densest text. */
const MAX_CHARACTERS = 20_000;
/** Clients refuse a side of 8,000 pixels, and the renderer an area of 32 million. */
const MAX_PIXELS = 5500;
/** A last line up to this long, which gives the state, is repeated under a page that is cut. */
const MAX_STATUS = 300;

export type Content =
  { type: "text"; text: string } | { type: "image"; data: string; mimeType: string };

/** The top left part of a screen that fits in a picture. */
function cropped(snapshot: Snapshot): Snapshot {
  const cols = Math.min(snapshot.cols, Math.floor(MAX_PIXELS / CELL_WIDTH));
  const rows = Math.min(snapshot.rows, Math.floor(MAX_PIXELS / CELL_HEIGHT));
  if (cols === snapshot.cols && rows === snapshot.rows) return snapshot;
  const lines = snapshot.lines.slice(0, rows);
  const details = snapshot.details?.slice(0, rows);
  return { ...snapshot, cols, rows, lines, details, cursor: { x: 0, y: 0, visible: false } };
}

/** Gives each reply's first page, and keeps the rest of the last one that was cut. */
export class Pages {
  #rest = "";

  async contentOf({ snapshot, warnings = [], ...reply }: Reply): Promise<Content[]> {
    const shown = snapshot && cropped(snapshot);
    const lines = [
      ...(shown !== snapshot
        ? [`(the picture has only the first ${shown?.cols} columns and ${shown?.rows} rows)`]
        : []),
      reply.error ?? formatReply(reply).trimEnd(),
      ...warnings.map((one) => `warning: ${one}`),
    ];
    const text = this.#page(lines.join("\n") || "nothing");
    if (!shown) return [text];
    const { renderPng } = await import("../render/index.js");
    const data = Buffer.from(await renderPng(shown, { scale: 1 })).toString("base64");
    return [text, { type: "image", data, mimeType: "image/png" }];
  }

  next(): Content[] {
    const rest = this.#rest;
    this.#rest = "";
    return [this.#page(rest || "nothing is left")];
  }

  #page(whole: string): Content {
    if (whole.length <= MAX_CHARACTERS) return { type: "text", text: whole };
    // Not between the halves of a surrogate pair.
    const page = whole.slice(0, MAX_CHARACTERS).replace(/[\ud800-\udbff]$/, "");
    this.#rest = whole.slice(page.length);
    const last = whole.slice(whole.lastIndexOf("\n"));
    const more = `\n(${this.#rest.length} more characters: show with as: "rest")`;
    return { type: "text", text: page + more + (last.length <= MAX_STATUS ? last : "") };
  }
}
