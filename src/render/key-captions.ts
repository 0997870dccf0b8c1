import { decodeInput, type InputEvent } from "../emulator/input-events.js";
import type { Recording } from "../recording/index.js";

/** Something that the user did, as a caption names it. */
export interface KeyPress {
  time: number;
  label: string;
  /** It typed its label, so it joins the text before it. */
  typed: boolean;
}

export interface Caption {
  time: number;
  /** From left to right. None when the caption goes away. */
  labels: string[];
}

/** Milliseconds. Long enough to read a key, and short enough to be gone by the next command. */
const LINGER = 1500;
const MAX_LABELS = 6;
const MAX_TYPED = 32;

/** asciinema stores a terminal's replies as input: strings, and reports of the cursor's place. */
const REPLIES = /\x1b[\]P_][^\x07\x1b]+(?:\x07|\x1b\\)|\x1b\[\d+;\d+R/g;

function labelOf(event: InputEvent): string | null {
  if (event.type === "paste") return "Paste";
  if (event.type === "key") return event.action === "release" ? null : event.text || event.key;
  if (event.type !== "mouse" || event.action !== "press" || !event.button) return null;
  if (event.button.startsWith("wheel")) return event.button.replace("wheel-", "Scroll ");
  return { left: "Click", middle: "Middle click" }[event.button as string] ?? "Right click";
}

/** With times counted from the recording's start. */
export function keyPresses(recording: Recording): KeyPress[] {
  const presses: KeyPress[] = [];
  let unfinished: Uint8Array = new Uint8Array();
  for (const entry of recording.source.events()) {
    if (entry.type !== "input") continue;
    const events: InputEvent[] = [];
    const input = Buffer.concat([unfinished, entry.data]).toString("latin1").replace(REPLIES, "");
    unfinished = decodeInput(Buffer.from(input, "latin1"), events);
    for (const event of events) {
      const label = labelOf(event);
      const typed = event.type === "key" && event.text !== "";
      if (label) presses.push({ time: entry.time - recording.start, label, typed });
    }
  }
  return presses;
}

/** What the caption reads after each press, and when it clears. */
export function captionsFor(presses: readonly KeyPress[]): Caption[] {
  const captions: Caption[] = [];
  let groups: { label: string; typed: boolean; count: number }[] = [];
  for (const [index, { time, label, typed }] of presses.entries()) {
    const last = groups.at(-1);
    // A space can be seen only after other text.
    const key = label === " " ? { label: "Space", typed: false } : { label, typed };
    if (last?.typed && typed) last.label = [...last.label, label].slice(-MAX_TYPED).join("");
    else if (last?.label === key.label) last.count++;
    else groups.push({ ...key, count: 1 });
    groups = groups.slice(-MAX_LABELS);
    const labels = groups.map((one) => (one.count > 1 ? `${one.label} ×${one.count}` : one.label));
    captions.push({ time, labels });
    if ((presses[index + 1]?.time ?? Infinity) <= time + LINGER) continue;
    captions.push({ time: time + LINGER, labels: [] });
    groups = [];
  }
  return captions;
}
