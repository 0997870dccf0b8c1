import { exactTime, parseTime } from "../../recording/time.js";
import { createControls } from "./controls.js";
import { DATA_ID, type Show, unpackShow } from "./data.js";
import { html } from "./dom.js";
import { createInspector } from "./inspector.js";
import { bindKeys, createKeyHelp } from "./keyboard.js";
import { createMarkerList } from "./marker-list.js";
import { FRAME_BY_FRAME, Playback } from "./playback.js";
import { ScreenView } from "./screen-view.js";
import { createSearchBox } from "./search-box.js";
import { createStepPanel } from "./step-panel.js";

async function loadShow(): Promise<Show> {
  const binary = atob(document.getElementById(DATA_ID)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return unpackShow(await new Response(json).json());
}

/** `#t=1500` in the address is a position in milliseconds. `#t=1.5s` and `#t=0:01.5` are too. */
function followAddress(playback: Playback): void {
  const time = parseTime(/^#t=(.*)$/.exec(location.hash)?.[1] ?? "");
  if (time) playback.seek(exactTime(playback.timeline.frames, time.milliseconds));
}

function createHeading(playback: Playback, title: string): HTMLElement {
  const subtitle = html("span", { class: "subtitle" });
  playback.onChange(() => {
    const { stage } = playback.frame;
    subtitle.textContent = `${stage.columns}×${stage.rows}${stage.title ? ` · ${stage.title}` : ""}`;
  });
  return html("div", { class: "heading" }, html("h1", { title }, title), subtitle);
}

function start(show: Show): void {
  const playback = new Playback(show);
  const isTrace = show.markers.some((marker) => marker.step);
  const screen = new ScreenView(playback);
  const help = createKeyHelp();
  const controls = createControls(playback, () => help.showModal());
  const search = createSearchBox(playback, controls.showResults);
  const notices = show.notices.map((notice) => html("p", { class: "notice" }, notice));
  document.body.append(
    html("header", {}, createHeading(playback, show.title), search.element),
    html("main", {}, ...notices, screen.element, isTrace && createStepPanel(playback)),
    show.markers.length > 0 ? createMarkerList(playback) : "",
    controls.element,
    createInspector(playback, screen.grid),
    help,
  );
  bindKeys(playback, search.input, help);

  playback.showFrame(0);
  if (isTrace) playback.update({ speed: FRAME_BY_FRAME });
  const failure = show.markers.findLast((marker) => marker.step?.error !== undefined);
  if (failure) playback.select(failure);
  followAddress(playback);
  addEventListener("hashchange", () => followAddress(playback));
}

loadShow()
  .then(start)
  .catch((error: unknown) => {
    const text = `This recording cannot be played. The file may be damaged. (${error})`;
    document.body.replaceChildren(html("p", { class: "notice", role: "alert" }, text));
  });
