import { findAppearances, patternFor } from "./appearances.js";
import { html, iconButton } from "./dom.js";
import type { Playback } from "./playback.js";

/** Searches every frame. `onResults` gets the time of each appearance, and `onJump` each visit. */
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
  let found: number[] = [];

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
    found = pattern ? findAppearances(playback.timeline, pattern) : [];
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
  });

  const element = html(
    "div",
    { class: "search", role: "search" },
    status,
    input,
    iconButton("up", "Previous match", "Shift+Enter", () => go(-1)),
    iconButton("down", "Next match", "Enter", () => go(1)),
  );
  return { element, input };
}
