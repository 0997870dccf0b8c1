import type { PlayerMarker } from "../render/player-data.js";
import { breakable, button, html } from "./dom.js";
import type { Playback, Side } from "./playback.js";

function describeSent(sent: string | undefined): string {
  return sent === undefined ? "removed by redaction" : sent || "nothing";
}

function factsOf({ step, note }: PlayerMarker): HTMLElement[] {
  const facts = {
    Source: step?.location && `${step.location}${step.code ? `   ${step.code}` : ""}`,
    Sent: step?.kind === "action" ? describeSent(step.sent) : undefined,
    Note: note,
    Error: step?.error,
  };
  return Object.entries(facts).flatMap(([name, value]) => {
    if (!value) return [];
    const content = name === "Source" ? breakable(value) : [value];
    return [html("dt", {}, name), html("dd", { class: name.toLowerCase() }, ...content)];
  });
}

/** The current step of a trace, with a switch between the screens before and after it. */
export function createStepPanel(playback: Playback): HTMLElement {
  const heading = html("h2");
  const facts = html("dl");
  let shown: PlayerMarker | undefined;
  const sideButton = (side: Side, text: string): HTMLElement => {
    const made = button(text, () => shown && playback.select(shown, side), {
      title: `The screen ${side} this step (${side[0]})`,
    });
    playback.onChange(() =>
      made.setAttribute("aria-pressed", `${playback.selected?.side === side}`),
    );
    return made;
  };
  const sides = html(
    "div",
    { class: "sides" },
    sideButton("before", "Before"),
    sideButton("after", "After"),
  );
  playback.onChange(() => {
    const marker = playback.markers[playback.markerIndex];
    sides.hidden = !marker?.step;
    if (marker === shown) return;
    shown = marker;
    heading.textContent = marker?.label ?? "";
    facts.replaceChildren(...(marker ? factsOf(marker) : []));
  });
  return html("section", { class: "step", "aria-label": "Step" }, heading, sides, facts);
}
