import { escapeControls } from "../../../model/escape.js";
import { html } from "../../../player/dom.js";
import { Inspector } from "../../../player/inspector.js";
import { ScreenView } from "../../../player/screen-view.js";
import { frameGrid } from "../../../render/timeline.js";
import type { PageUpdate } from "../protocol.js";
import { takeKeys } from "./keys.js";
import { createMessageList } from "./message-list.js";
import { QuestionForm } from "./question-form.js";

const screen = new ScreenView();
const messages = createMessageList();
const form = new QuestionForm();
const title = html("h1");
const status = html("span", { class: "status", role: "status" }, "Connecting");
document.body.append(
  html("header", {}, html("div", { class: "heading" }, title), status, screen.viewport.zoomButtons),
  html("main", {}, screen.viewport.element),
  messages.element,
  form.element,
  new Inspector(screen).element,
);

let takesKeys = false;

function show(update: PageUpdate): void {
  const { command, readOnly, indicator, ending } = update;
  title.textContent = document.title = escapeControls(command);
  const running = `${readOnly ? "Live, read-only" : "Live"}${indicator ? `: ${indicator}` : ""}`;
  status.textContent = ending ?? running;
  status.classList.toggle("live", ending === null);
  for (const frame of update.screen.frames) screen.show(frameGrid(update.screen, frame));
  messages.show(update.messages);
  form.show(update, screen.shown?.texts[screen.shown.cursor.row] ?? "");
  if (readOnly || takesKeys) return;
  takesKeys = true;
  takeKeys(
    screen.grid,
    (key) => form.press(key),
    () => form.field.input.focus(),
  );
}

const events = new EventSource(`/events${location.search}`);
events.addEventListener("message", ({ data }: MessageEvent<string>) => {
  const update: PageUpdate = JSON.parse(data);
  if (update.ending !== null) events.close();
  show(update);
});
events.addEventListener("error", () => {
  const givenUp = events.readyState === EventSource.CLOSED;
  status.textContent = givenUp ? "Disconnected" : "Reconnecting";
  status.classList.remove("live");
  form.disconnect();
});
