import { button, html, iconButton, showIcon, svg } from "./dom.js";
import { FRAME_BY_FRAME, type Playback } from "./playback.js";

export const SPEEDS = [FRAME_BY_FRAME, 0.25, 0.5, 1, 2, 4, 8, 16];
const TRACK_UNITS = 1000;

function createSpeedMenu(playback: Playback): HTMLElement {
  const options = SPEEDS.map((speed) =>
    html("option", { value: `${speed}` }, speed === FRAME_BY_FRAME ? "By frame" : `${speed}×`),
  );
  const menu = html("select", { "aria-label": "Speed", title: "Speed (- and +)" }, ...options);
  menu.addEventListener("change", () => playback.update({ speed: Number(menu.value) }));
  playback.onChange(() => {
    // Setting it on every tick would fight an open menu.
    if (Number(menu.value) !== playback.speed) menu.value = `${playback.speed}`;
  });
  return menu;
}

function createScrubber(playback: Playback) {
  const { duration, markers } = playback;
  const ticksPath = (times: number[]): string => {
    const places = new Set(times.map((time) => Math.round((time / (duration || 1)) * TRACK_UNITS)));
    return Array.from(places, (x) => `M${x} 0v1`).join("");
  };
  const track = (name: string, ...paths: SVGElement[]): SVGElement =>
    svg(
      "svg",
      { class: name, viewBox: `0 0 ${TRACK_UNITS} 1`, preserveAspectRatio: "none" },
      ...paths,
    );
  const failed = markers.filter((marker) => marker.step?.error !== undefined);
  const results = svg("path");
  // Whole milliseconds would not tell apart the frames of a fast spec.
  const range = { min: "0", max: `${duration}`, step: "any" };
  const slider = html("input", { type: "range", "aria-label": "Position", ...range });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  playback.onChange(() => {
    slider.valueAsNumber = playback.time;
    slider.setAttribute("aria-valuetext", playback.clock(playback.time));
    slider.style.setProperty("--played", `${playback.time / (duration || 1)}`);
  });
  const element = html(
    "div",
    { class: "scrubber" },
    track(
      "marker-ticks",
      svg("path", { d: ticksPath(markers.map((marker) => marker.time)) }),
      svg("path", { d: ticksPath(failed.map((marker) => marker.time)), class: "failed" }),
    ),
    slider,
    track("result-ticks", results),
  );
  return { element, showResults: (times: number[]) => results.setAttribute("d", ticksPath(times)) };
}

/** `tools` follow the controls of the playback itself. */
export function createControls(playback: Playback, tools: HTMLElement[]) {
  const play = iconButton("play", "Play", "Space", () => playback.toggle());
  play.classList.add("primary");
  const clock = html("span", { class: "clock" });
  const counter = html("span", { class: "counter" });
  const total = playback.timeline.frames.length;
  const changes = button("Changes", () => playback.update({ showChanges: !playback.showChanges }), {
    title: "Highlight the cells that changed (c)",
  });
  const scrubber = createScrubber(playback);
  playback.onChange(() => {
    showIcon(
      play,
      playback.playing ? "pause" : "play",
      playback.playing ? "Pause" : "Play",
      "Space",
    );
    clock.textContent = `${playback.clock(playback.time)} / ${playback.clock(playback.duration)}`;
    counter.textContent = `frame ${playback.index + 1} / ${total}`;
    changes.setAttribute("aria-pressed", `${playback.showChanges}`);
  });
  const element = html(
    "footer",
    {},
    scrubber.element,
    iconButton("back", "Previous frame", "←", () => playback.showFrame(playback.index - 1)),
    play,
    iconButton("forward", "Next frame", "→", () => playback.showFrame(playback.index + 1)),
    clock,
    counter,
    html("div", { class: "tools" }, changes, createSpeedMenu(playback), ...tools),
  );
  return { element, showResults: scrubber.showResults };
}
