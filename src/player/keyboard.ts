import { SPEEDS } from "./controls.js";
import { button, html } from "./dom.js";
import type { Playback } from "./playback.js";

const JUMP = 5000;

const HELP = [
  ["Space", "Play or pause"],
  ["← →", "Previous or next frame"],
  ["Shift ← →", "Five seconds back or on"],
  ["Home End", "First or last frame"],
  ["↑ ↓", "Previous or next marker or step"],
  ["b a", "The screen before or after a step"],
  ["e n d", "The stored screen, the new one, or their difference"],
  ["p", "Expand the step's panel. The arrows scroll it, until Escape"],
  ["- +", "Slower or faster"],
  ["c", "Highlight changed cells"],
  ["i", "Inspect cells, with the arrows, until Escape"],
  ["z x", "Zoom in or out"],
  ["f", "Fit the whole screen"],
  ["l", "Copy a link to this moment"],
  ["/", "Search, then Enter for the next match"],
] as const;

export function createKeyHelp(): HTMLDialogElement {
  const entries = HELP.flatMap(([keys, meaning]) => [
    html("dt", {}, ...keys.split(" ").map((key) => html("kbd", {}, key))),
    html("dd", {}, meaning),
  ]);
  const dialog = html("dialog", { "aria-label": "Keys" }, html("dl", {}, ...entries));
  dialog.append(button("Close", () => dialog.close()));
  return dialog;
}

/** Whether the focused control has its own use for a key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest("dialog, input[type=search]")) return true;
  if (target.matches("select")) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  if (target.closest(".step dl")) return /^(Arrow.*|Home|End| )$/.test(key);
  return key === " " && target.matches("button");
}

/** `others` are the keys that do not act on the playback. */
export function bindKeys(playback: Playback, others: Record<string, () => void>): void {
  const move = (direction: 1 | -1) => (event: KeyboardEvent) =>
    event.shiftKey
      ? playback.seek(playback.time + direction * JUMP)
      : playback.showFrame(playback.index + direction);
  const pace = (direction: 1 | -1) => () =>
    playback.update({
      speed: SPEEDS[SPEEDS.indexOf(playback.speed) + direction] ?? playback.speed,
    });
  const actions: Record<string, (event: KeyboardEvent) => void> = {
    " ": () => playback.toggle(),
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    Home: () => playback.showFrame(0),
    End: () => playback.showFrame(playback.timeline.frames.length - 1),
    ArrowUp: () => playback.selectNeighbour(-1),
    ArrowDown: () => playback.selectNeighbour(1),
    b: () => playback.showSide("before"),
    a: () => playback.showSide("after"),
    e: () => playback.showSide("expected"),
    n: () => playback.showSide("actual"),
    d: () => playback.showSide("difference"),
    "-": pace(-1),
    "+": pace(1),
    "=": pace(1),
    c: () => playback.update({ showChanges: !playback.showChanges }),
    ...others,
  };
  addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action(event);
  });
}
