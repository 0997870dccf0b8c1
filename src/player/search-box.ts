import { escapeControls } from "../model/escape.js";
import { findAppearances, findScrolled, patternFor } from "./appearances.js";
import { html, iconButton } from "./dom.js";
import type { Playback } from "./playback.js";

const MAX_UNSEEN_LINES = 3;

/** Searches every frame, and what scrolled past between them. `onResults` gets the time of each appearance, and `onJump` each visit. */
export function createSearchBox(
  playback: Playback,
  onResults: (times: number[]) => void,
  onJump: () => void,
) {
  const input = html("input", {
    type: "search",
    placeholder: "Search",
    title: "Search all frames (/)",
    "aria-label": "Search",
    spellcheck: "false",
  });
  const status = html("output", { "aria-label": "Matches" });
  const unseen = html("p", { class: "notice unseen", role: "status", hidden: "" });
  let found: number[] = [];
  let scrolled = new Map<number, string[]>();

  const jump = (index: number | undefined): void => {
    if (index === undefined) return;
    playback.showFrame(index);
    onJump();
  };
  const go = (direction: 1 | -1): void => {
    const target =
      direction > 0
        ? (found.find((index) => index > playback.index) ?? found[0])
        : (found.findLast((index) => index < playback.index) ?? found.at(-1));
    jump(target);
  };
  input.addEventListener("input", () => {
    // Rows have no trailing blanks to match.
    const query = input.value.trimEnd();
    const pattern = query === "" ? null : patternFor(query);
    scrolled = pattern ? findScrolled(playback.scrolled, pattern) : new Map();
    const shown = pattern ? findAppearances(playback.timeline, pattern) : [];
    found = [...new Set([...shown, ...scrolled.keys()])].sort((a, b) => a - b);
    onResults(found.map((index) => playback.timeline.frames[index]?.time ?? 0));
    playback.update({ pattern });
    jump(found[0]);
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") go(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") {
      event.preventDefault();
      input.blur();
    }
  });
  playback.onChange(() => {
    const position = found.findLastIndex((index) => index <= playback.index) + 1;
    const text = found.length > 0 ? `${position} of ${found.length}` : "no match";
    status.textContent = playback.pattern ? text : "";
    const lines = scrolled.get(playback.index) ?? [];
    const more =
      lines.length > MAX_UNSEEN_LINES ? [`and ${lines.length - MAX_UNSEEN_LINES} more`] : [];
    const listed = [...lines.slice(0, MAX_UNSEEN_LINES).map(escapeControls), ...more];
    unseen.hidden = lines.length === 0;
    unseen.textContent = unseen.hidden
      ? ""
      : ["Scrolled past before this frame:", ...listed].join("\n");
  });

  const element = html(
    "div",
    { class: "search", role: "search" },
    status,
    input,
    iconButton("up", "Previous match", "Shift+Enter", () => go(-1)),
    iconButton("down", "Next match", "Enter", () => go(1)),
  );
  return { element, input, unseen };
}
