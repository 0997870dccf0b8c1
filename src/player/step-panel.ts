import type { PlayerMarker } from "../render/player-data.js";
import { createChangeList, isComparisonView } from "./comparison.js";
import { breakable, button, html, iconButton, showIcon } from "./dom.js";
import { createMessage } from "./message-view.js";
import { type Playback, SIDES, type Side } from "./playback.js";

const SIDE_BUTTONS: Record<Side, [text: string, title: string]> = {
  before: ["Before", "The screen before this step (b)"],
  after: ["After", "The screen after this step (a)"],
  expected: ["Expected", "The stored screen (e)"],
  actual: ["Actual", "The screen that was compared with it (n)"],
  difference: ["Difference", "Both in one (d)"],
};

function describeSent(sent: string | undefined): string {
  return sent === undefined ? "removed by redaction" : sent || "nothing";
}

function factsOf({ step, note, comparison }: PlayerMarker): HTMLElement[] {
  const { location, code, error } = step ?? {};
  const source = [location, code].filter(Boolean).join(code?.includes("\n") ? "\n" : "   ");
  const facts = {
    Source: location && breakable(source),
    Sent: step?.kind === "action" && [describeSent(step.sent)],
    Pacing: step?.waited && [step.waited],
    Note: note && [note],
    Error: error && [createMessage(error), comparison && createChangeList(comparison)],
  };
  return Object.entries(facts).flatMap(([name, content]) =>
    content ? [html("dt", {}, name), html("dd", { class: name.toLowerCase() }, ...content)] : [],
  );
}

/** The current step of a trace, with a switch between its screens. */
export function createStepPanel(playback: Playback) {
  const heading = html("h2");
  const facts = html("dl", { tabindex: "0", role: "group", "aria-label": "Details of the step" });
  let shown: PlayerMarker | undefined;
  const sideButton = (side: Side): HTMLElement => {
    const [text, title] = SIDE_BUTTONS[side];
    const made = button(text, () => playback.showSide(side), { title });
    playback.onChange(() => {
      made.hidden = isComparisonView(side) && !playback.markers[playback.markerIndex]?.comparison;
      made.setAttribute("aria-pressed", `${playback.selected?.side === side}`);
    });
    return made;
  };
  const sides = html("div", { class: "sides" }, ...SIDES.map(sideButton));
  const toggleSize = (): void => {
    const expanded = element.classList.toggle("expanded");
    showIcon(
      size,
      expanded ? "down" : "up",
      expanded ? "Shrink the panel" : "Expand the panel",
      "p",
    );
    if (expanded) facts.focus({ preventScroll: true });
    else facts.blur();
  };
  const size = iconButton("up", "Expand the panel", "p", toggleSize);
  const top = html("div", { class: "top" }, heading, sides, size);
  const element = html("section", { class: "step", "aria-label": "Step" }, top, facts);
  facts.addEventListener("keydown", ({ key }) => key === "Escape" && facts.blur());
  playback.onChange(() => {
    const marker = playback.markers[playback.markerIndex];
    sides.hidden = !marker?.step;
    if (marker === shown) return;
    shown = marker;
    element.classList.toggle("failed", marker?.step?.error !== undefined);
    element.classList.toggle("compared", !!marker?.comparison);
    heading.textContent = marker?.label ?? "";
    facts.replaceChildren(...(marker ? factsOf(marker) : []));
    facts.scrollTop = 0;
  });
  return { element, toggleSize };
}
