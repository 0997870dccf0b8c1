import type { View } from "./questions/view.js";

/** Frames that nothing but a spinner begins a line with. */
const FRAME = /^\s*(?:[\u2801-\u28ff◐◓◑◒◴◷◶◵◜◠◝◞◡◟](?: +(.*))?|[✢✳✶✻✽∗·*] (\S.*….*))$/;
/** These are also bullets and rules, so they count only once they are seen to turn. */
const PLAIN_FRAME = /^\s*(?:\[?([-\\|/])\]?(?: +(.*))?|(.*[ .])\[?([-\\|/])\]?)$/;
/** What a full-screen program says in its status bar while it works, such as `processing…`. */
const WORKING = /(?:^| {2}|[^\p{L}\p{N}\s] )(\p{L}+ing)(?:…|\.\.\.)(?: {2}|$)/u;
/** A program that hides the cursor may keep some lines of its own under the spinner. */
const MAX_LINES_BELOW = 5;

/** Follows one spinner from frame to frame. */
export class SpinnerWatch {
  #plain: { row: number; frame: string; turning: boolean } | null = null;

  /** The text beside the spinner, or `null` if there is none. */
  read(view: View): string | null {
    const { visible } = view.snapshot.cursor;
    const before = this.#plain;
    this.#plain = null;
    const working = visible ? undefined : workInStatusBar(view);
    if (working) return working;
    if (visible ? view.cursor !== view.last : view.cursor > view.last + 2) return null;
    const top = visible ? view.last : Math.max(0, view.last - MAX_LINES_BELOW);
    for (let position = view.last; position >= top; position--) {
      const match = FRAME.exec(view.text(position));
      if (match && !(visible && match[2])) return steady(match[1] ?? match[2]);
    }
    const match = PLAIN_FRAME.exec(view.text(view.last));
    if (!match) return null;
    const [row, frame] = [view.line(view.last).index, match[1] ?? match[4] ?? ""];
    const turning = before?.row === row && (before.turning || before.frame !== frame);
    this.#plain = { row, frame, turning };
    return turning ? steady(match[2] ?? match[3]) : null;
  }
}

function workInStatusBar(view: View): string | undefined {
  const { alternate, rows } = view.snapshot;
  if (!alternate) return undefined;
  const { text, runs } = view.line(view.positionOfRow(rows - 1));
  const isBar = runs.some((run) => typeof run === "object" && (run.v || run.bg !== undefined));
  return isBar ? WORKING.exec(text)?.[1] : undefined;
}

/** Trailing dots are often part of the animation. */
function steady(text = ""): string {
  let end = text.length;
  while (end > 0 && " .…".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
