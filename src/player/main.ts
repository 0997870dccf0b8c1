import { CUT_SHORT_ID, DATA_ID, type Show, unpackShow } from "../render/player-data.js";
import { Address } from "./address.js";
import { createControls } from "./controls.js";
import { button, html, iconButton } from "./dom.js";
import { Inspector } from "./inspector.js";
import { bindKeys, createKeyHelp } from "./keyboard.js";
import { createMarkerList } from "./marker-list.js";
import { FRAME_BY_FRAME, Playback } from "./playback.js";
import { showPlayback } from "./playback-screen.js";
import { ScreenView } from "./screen-view.js";
import { createSearchBox } from "./search-box.js";
import { createStepPanel } from "./step-panel.js";
import { unpackJson } from "./unpack.js";

async function loadShow(): Promise<Show> {
  return unpackShow(await unpackJson(document.getElementById(DATA_ID)?.textContent ?? ""));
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
  const screen = new ScreenView();
  const { viewport } = screen;
  const { revealMatch } = showPlayback(playback, screen);
  const inspector = new Inspector(screen);
  const address = new Address(playback, show.origin);
  const help = createKeyHelp();
  const controls = createControls(playback, [
    viewport.zoomButtons,
    iconButton("link", "Copy link", "l", () => address.copy()),
    button("Keys", () => help.showModal(), { class: "keys", title: "Keyboard shortcuts (?)" }),
  ]);
  const search = createSearchBox(playback, controls.showResults, revealMatch);
  const panel = isTrace ? createStepPanel(playback) : undefined;
  const notices = show.notices.map((notice) => html("p", { class: "notice" }, notice));
  document.body.append(
    html("header", {}, createHeading(playback, show.title), search.element),
    html("main", {}, ...notices, search.unseen, viewport.element),
    panel?.element ?? "",
    show.markers.length > 0 ? createMarkerList(playback) : "",
    controls.element,
    inspector.element,
    address.message,
    help,
  );
  bindKeys(playback, {
    i: () => inspector.start(),
    z: () => viewport.zoom(1),
    x: () => viewport.zoom(-1),
    f: () => viewport.toggleFit(),
    p: () => panel?.toggleSize(),
    l: () => address.copy(),
    "/": () => search.input.select(),
    "?": () => help.showModal(),
  });

  playback.showFrame(0);
  if (isTrace) playback.update({ speed: FRAME_BY_FRAME });
  const failure = show.markers.findLast((marker) => marker.step?.error !== undefined);
  if (failure) playback.select(failure);
  address.start();
}

document.getElementById(CUT_SHORT_ID)?.remove();
loadShow()
  .then(start)
  .catch((error: unknown) => {
    const text = `This recording cannot be played. The file may be damaged. (${error})`;
    document.body.replaceChildren(html("p", { class: "notice", role: "alert" }, text));
  });
