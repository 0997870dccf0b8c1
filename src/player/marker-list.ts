import type { PlayerMarker } from "../render/player-data.js";
import { breakable, button, html } from "./dom.js";
import type { Playback } from "./playback.js";

function entryFor(playback: Playback, marker: PlayerMarker): HTMLElement {
  const { step, label, note, time } = marker;
  const look = step?.error === undefined ? (step?.kind ?? "marker") : "failed";
  const entry = button("", () => playback.select(marker), { class: look });
  entry.append(
    html("span", { class: "label" }, ...breakable(label)),
    html("time", {}, playback.clock(time)),
  );
  const detail = step?.location ?? note;
  if (detail) entry.append(html("small", {}, ...breakable(detail)));
  return entry;
}

/** The markers and chapters of a recording, or the steps of a trace. */
export function createMarkerList(playback: Playback): HTMLElement {
  const heading = playback.markers.some((marker) => marker.step) ? "Steps" : "Markers";
  const entries = playback.markers.map((marker) => entryFor(playback, marker));
  const list = html("ol");
  for (const entry of entries) list.append(html("li", {}, entry));
  let current: HTMLElement | undefined;
  // Not scrollIntoView, which would also scroll a page that embeds the player.
  const revealCurrent = (): void => {
    if (!current) return;
    const least = current.offsetTop + current.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(current.offsetTop, Math.max(list.scrollTop, least));
  };
  new ResizeObserver(revealCurrent).observe(list);
  playback.onChange(() => {
    const entry = entries[playback.markerIndex];
    if (entry === current) return;
    const focused = current === document.activeElement;
    current?.removeAttribute("aria-current");
    current = entry;
    if (!entry) return;
    entry.setAttribute("aria-current", "true");
    if (focused) entry.focus({ preventScroll: true });
    revealCurrent();
  });
  return html("nav", { "aria-label": heading }, html("h2", {}, heading), list);
}
