import { escapeControls } from "../../../model/escape.js";
import { html } from "../../../player/dom.js";
import { Inspector } from "../../../player/inspector.js";
import { ScreenView } from "../../../player/screen-view.js";
import { frameGrid } from "../../../render/timeline.js";
import type { PageAnswer, PageUpdate } from "../protocol.js";
import { createMessageList } from "./message-list.js";
import { QuestionForm } from "./question-form.js";

async function send(answer: PageAnswer): Promise<void> {
  const response = await fetch(`/answer${location.search}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(answer),
    // Under the page's own policy, some browsers would give "null" as the origin.
    referrerPolicy: "same-origin",
  });
  if (!response.ok) throw new Error(await response.text());
}

const screen = new ScreenView();
const messages = createMessageList();
const form = new QuestionForm(send);
const title = html("h1");
const status = html("span", { class: "status", role: "status" }, "Connecting");
document.body.append(
  html("header", {}, html("div", { class: "heading" }, title), status, screen.viewport.zoomButtons),
  html("main", {}, screen.viewport.element),
  messages.element,
  form.element,
  new Inspector(screen).element,
);

function show(update: PageUpdate): void {
  const { command, readOnly, indicator, ending } = update;
  title.textContent = document.title = escapeControls(command);
  const running = `${readOnly ? "Live, read-only" : "Live"}${indicator ? `: ${indicator}` : ""}`;
  status.textContent = ending ?? running;
  status.classList.toggle("live", ending === null);
  for (const frame of update.screen.frames) screen.show(frameGrid(update.screen, frame));
  messages.show(update.messages);
  form.show(update.asked, readOnly);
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
