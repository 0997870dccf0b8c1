import { parseJson } from "../../files/json-file.js";
import { marker } from "../../redact/marker.js";
import { type Json, unstyled } from "../../redact/redactor.js";
import { statesAt } from "../capture/source-history.js";
import { inBatches } from "../store/items.js";
import { type CaptureManifest, TRANSCRIPT_LINE, type TranscriptLine } from "../store/manifest.js";
import { html, type Markup } from "./html.js";
import type { Item } from "./library.js";
import { itemPage, itemUrl, playerFrame, shownTime } from "./pages.js";

const ENTRIES_A_PAGE = 200;
const WITHHELD = {
  "not-allowed": "Withheld: the file is outside the allowlist.",
  unknown: "Not captured: the file is too large, is not text, or could not be read.",
};

/** Strings are shown as they are, and not with JSON's escapes. */
function fields(name: string, value: Json): Markup {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  const pairs = isObject
    ? Object.entries(value).map(([key, item]) => [`${name}.${key}`, item] as const)
    : [[name, value] as const];
  const shown = pairs
    .filter(([, item]) => item !== null && item !== "")
    .map(([key, item]) => {
      const text = typeof item === "string" ? unstyled(item) : JSON.stringify(item, null, 2);
      return html`<dt>${key}</dt><dd><pre>\n${text}</pre></dd>`;
    });
  return html`${shown}`;
}

function entryBody(line: TranscriptLine, cursor: number): Markup {
  if (line.kind !== "tool") return html`<p class="prompt">${line.text}</p>`;
  const { command } = (line.input ?? {}) as { command?: Json };
  const subject = line.path ?? (typeof command === "string" ? command.slice(0, 120) : "");
  return html`<details data-key="entry ${cursor}"><summary><b>${line.tool}</b> <code>${subject}</code>${line.failed && html` <b class="error">failed</b>`}</summary>
<dl>${fields("input", line.input)}${fields("output", line.output)}</dl></details>`;
}

async function filesAt(item: Item, manifest: CaptureManifest, cursor: number): Promise<Markup> {
  const states = await inBatches(statesAt(manifest.files, cursor), async (state) => {
    const { path, blob, withheld = "unknown" } = state;
    if (state.removed) {
      return html`<p class="file"><del><code>${path}</code></del> <span class="quiet">removed at ${state.cursor}</span></p>`;
    }
    const content = blob
      ? html`<pre>\n${(await item.blob(blob)).toString()}</pre><p class="quiet">sha256 ${blob}</p>`
      : html`<p>${marker("file-contents")} ${WITHHELD[withheld]}</p>`;
    return html`<details class="file" data-key="file ${path}" ${state.cursor === cursor && html`open`}>
<summary><code>${path}</code> <span class="quiet">written at ${state.cursor}</span></summary>${content}</details>`;
  });
  return html`<h2>Files at cursor ${cursor}</h2>${states.length > 0 ? states : html`<p class="quiet">None written yet.</p>`}`;
}

/** The entries around a cursor (the last by default), and the files as they were at it. */
export async function capturePage(
  item: Item,
  manifest: CaptureManifest,
  cursor = Math.max(0, manifest.entries - 1),
  chosenSnap = manifest.snaps.findIndex((snap) => snap.cursor === cursor),
): Promise<string | null> {
  const count = Math.max(1, manifest.entries);
  if (cursor >= count) return null;
  const lines = (await item.blob(manifest.transcript)).toString().split("\n");
  const first = cursor - (cursor % ENTRIES_A_PAGE);
  const end = Math.min(count, first + ENTRIES_A_PAGE);
  const link = (to: number, text: string): Markup =>
    html`<a href="${itemUrl(item.id)}?cursor=${to}#cursor-${to}">${text}</a>`;

  const entries = Array.from({ length: end - first }, (_, offset) => {
    const at = first + offset;
    const place = `the transcript of ${manifest.id}, line ${at + 1}`;
    const line = manifest.entries > 0 && parseJson(place, lines[at] ?? "", TRANSCRIPT_LINE);
    const notes = manifest.notes.filter((note) => note.cursor === at);
    const players = manifest.snaps.flatMap((snap, index) =>
      snap.cursor === at
        ? playerFrame(item, snap.label, { index, cursor, current: index === chosenSnap })
        : [],
    );
    const pushesFilesDown = at === cursor && players.length > 0;
    return html`<li id="cursor-${at}" ${at === cursor && html`aria-current="true"`}>
${line && html`<div>${link(at, `#${at}`)} <span class="quiet">${line.kind} · ${shownTime(line.time)}</span>${pushesFilesDown && html` <a class="to-files" href="#files">Its files</a>`}</div>${entryBody(line, at)}`}
${notes.map(({ text }) => html`<p class="note">${text}</p>`)}
${players}</li>`;
  });
  // The files come right after their entry, which is where a narrow page shows them.
  const later = entries.splice(cursor - first + 1);
  return itemPage(
    item,
    html`<main class="columns"><div>
<h2>Entries: ${manifest.entries}, tool calls: ${manifest.toolCalls}</h2>
${first > 0 && html`<p>${link(first - 1, "Earlier entries")}</p>`}
<ol class="timeline">${entries}</ol>
</div><aside id="files">${await filesAt(item, manifest, cursor)}</aside><div>
<ol class="timeline">${later}</ol>
${end < count && html`<p>${link(end, "Later entries")}</p>`}
</div></main>`,
  );
}
