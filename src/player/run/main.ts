// The page for a run of `ghostspec test`: its failures, and then a list of the other tests.
import { counted } from "../../model/wording.js";
import { CUT_SHORT_ID } from "../../render/player-data.js";
import { RUN_DATA_ID, type RunEntry, type RunPart, SHARDS_GLOBAL } from "../../render/run-data.js";
import { html } from "../dom.js";
import { unpackJson } from "../unpack.js";
import { createFailure, createRow, createTile } from "./entries.js";

const ORDER: RunEntry["status"][] = ["failed", "interrupted", "passed", "skipped", "reached"];
/** Later failures are drawn when they are opened, since a screen has hundreds of elements. */
const OPEN_FAILURES = 20;

/** A shard whose script is damaged counts as missing, and the others still show. */
async function loadParts(): Promise<RunPart[]> {
  const own = await unpackJson<RunPart>(document.getElementById(RUN_DATA_ID)?.textContent ?? "");
  const packed: string[] = Reflect.get(globalThis, SHARDS_GLOBAL) ?? [];
  const others = await Promise.all(packed.map((one) => unpackJson<RunPart>(one).catch(() => [])));
  return [own, ...others.flat()].sort((a, b) => a.shard.index - b.shard.index);
}

function describePart({ shard, ended, took }: RunPart): string {
  const name = shard.count > 1 ? `Shard ${shard.index} of ${shard.count}` : "The run";
  return `${name} took ${took}, and ended ${new Date(ended).toLocaleString()}`;
}

function missingShards(parts: RunPart[]): HTMLElement | undefined {
  const count = parts[0]?.shard.count ?? 1;
  const missing = Array.from({ length: count }, (_, at) => at + 1).filter((index) =>
    parts.every(({ shard }) => shard.index !== index),
  );
  if (missing.length === 0) return undefined;
  const which = `${missing.length > 1 ? "shards" : "shard"} ${missing.join(", ")} of ${count}`;
  const text = `The tests of ${which} are not here. To add them, copy the files of each shard's report into this folder.`;
  return html("p", { class: "notice" }, text);
}

function createFilter(rows: { entry: RunEntry; element: HTMLElement }[]): HTMLElement {
  const name = "Filter the tests";
  const input = html("input", { type: "search", placeholder: name, "aria-label": name });
  const status = html("output");
  input.addEventListener("input", () => {
    const query = input.value.trim().toLowerCase();
    for (const { entry, element } of rows)
      element.hidden = !entry.title.toLowerCase().includes(query);
    const shown = rows.filter(({ element }) => !element.hidden).length;
    status.textContent = query ? counted(shown, "test") : "";
  });
  return html("div", { class: "search", role: "search" }, status, input);
}

function start(parts: RunPart[]): void {
  const all = parts.flatMap(({ entries }) => entries);
  const groups = ORDER.map((status) => all.filter((entry) => entry.status === status));
  const tally = ORDER.flatMap((status, at) =>
    groups[at]?.length ? `${groups[at].length} ${status}` : [],
  ).join(", ");
  const rows = groups.flat().map((entry, at) => {
    const failed = entry.status === "failed";
    if (entry.status === "reached") return { entry, element: createTile(entry) };
    return { entry, element: failed ? createFailure(entry, at < OPEN_FAILURES) : createRow(entry) };
  });
  const list = html("ol");
  for (const { element } of rows) list.append(element);
  const heading = html("div", { class: "heading" }, html("h1", {}, tally || "No tests"));
  const times = parts.map((part) => html("p", {}, describePart(part)));
  document.title = `${tally} · ghostspec test`;
  document.body.append(
    html("header", {}, heading, createFilter(rows)),
    html("main", {}, missingShards(parts), html("div", { class: "times" }, ...times), list),
  );
}

document.getElementById(CUT_SHORT_ID)?.remove();
loadParts()
  .then(start)
  .catch((error: unknown) => {
    const text = `This report cannot be shown. The file may be damaged. (${error})`;
    document.body.replaceChildren(html("p", { class: "notice", role: "alert" }, text));
  });
