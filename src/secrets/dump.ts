import { memorySource } from "../files/byte-source.js";
import type { Snapshot } from "../model/index.js";
import { DumpSource } from "../recording/dump-source.js";
import { entryFor, shownIn } from "../recording/shown.js";
import type { Entry, Shown, Source } from "../recording/types.js";
import { encodeRecording } from "../recording/writer.js";
import { linksOf } from "../redact/mask-line.js";
import { type Row, RowHistory } from "../redact/row-history.js";
import { RowMasks } from "../redact/row-masks.js";
import { JoinedRows } from "./rows.js";
import { REASON, type Secrets } from "./secrets.js";
import { OutputScan } from "./stream.js";

/** How many rows around a change are read with it, for a secret that goes on in them. */
const CONTEXT = 8;

/** The rows around each screen's changes, and its title and new links. */
function* changesIn(source: Source): Iterable<{ rows: Row[]; joined: JoinedRows; rest: string }> {
  const history = new RowHistory();
  for (const { snapshot } of shownIn(source, 0, 0)) {
    const { rows: all, changed } = history.advance(snapshot);
    const [first = all.length, last = 0] = [changed[0], changed.at(-1)];
    const rows = all.slice(Math.max(0, first - CONTEXT), last + CONTEXT + 1);
    const lines = rows.map(({ line }) => line);
    const rest = [snapshot.title ?? "", ...lines.flatMap(linksOf)].join("\n");
    yield { rows, joined: new JoinedRows(lines, snapshot.cols), rest };
  }
}

/** `null` if the program never wrote a secret. */
function findMasks(source: Source, secrets: Secrets): RowMasks | null {
  if (secrets.seeksTokens) for (const { joined } of changesIn(source)) secrets.learn(joined.text);
  const { search } = secrets;
  if (search.empty) return null;
  const masks = new RowMasks();
  let found = false;
  for (const { rows, joined, rest } of changesIn(source)) {
    found ||= search.find(rest).length > 0;
    for (const { row, start, end } of joined.partsOf(search.find(joined.text)))
      masks.mark(rows[row] as Row, start, end, REASON);
  }
  const scan = new OutputScan();
  for (const event of source.events()) {
    if (found || !masks.empty) break;
    found = event.type === "output" && scan.finds(search, event.data);
  }
  return found || !masks.empty ? masks : null;
}

/** The entries with masked screens in place of the output, which cannot be masked with certainty. */
function* withScreens(source: Source, masks: RowMasks, secrets: Secrets): Iterable<Entry> {
  const { search } = secrets;
  const mask = (text: string): string => secrets.mask(text, search);
  let shown: Shown | undefined;
  function* originals(): Iterable<Snapshot> {
    for (shown of shownIn(source, 0, 0)) yield shown.snapshot;
  }
  function* masked(): Generator<Entry, void> {
    for (const snapshot of masks.apply(originals(), { maskLink: mask, maskText: mask }))
      yield entryFor(shown as Shown, snapshot);
  }
  const screens = masked();
  let next = screens.next();
  for (const entry of source.entries()) {
    if (entry.type === "output" || entry.type === "screen") continue;
    const until = entry.type === "frame" ? Infinity : entry.time;
    for (; !next.done && next.value.type === "screen" && next.value.time < until; ) {
      yield next.value;
      next = screens.next();
    }
    if (entry.type !== "frame") yield entry;
    else if (!next.done) {
      yield next.value;
      next = screens.next();
    }
  }
  for (; !next.done; next = screens.next()) yield next.value;
}

/**
 * The dump without any secret, or the same object if it has none. If the program wrote one, the
 * result has screens and no output. `keepsInput` is asked of each input, by its offset in them all.
 */
export function maskDump(
  dump: Uint8Array,
  secrets: Secrets,
  keepsInput: (offset: number) => boolean = () => true,
): Uint8Array {
  const source = new DumpSource(memorySource("the recording", dump));
  const masks = findMasks(source, secrets);
  const { search } = secrets;
  const { command, environment, title } = source.header;
  const texts = { command, environment, title };
  const maskedTexts = secrets.maskData(texts, search);
  let changed = masks !== null || maskedTexts !== texts;

  function* entries(): Iterable<Entry> {
    let offset = 0;
    for (const entry of masks ? withScreens(source, masks, secrets) : source.entries()) {
      const masked = entry.type === "marker" ? secrets.maskData(entry, search) : entry;
      const dropped = entry.type === "input" && !keepsInput(offset);
      if (entry.type === "input") offset += entry.data.length;
      changed ||= dropped || masked !== entry;
      if (!dropped) yield masked;
    }
  }
  const framesOnly = source.header.framesOnly || masks !== null;
  const result = encodeRecording({ ...source.header, ...maskedTexts, framesOnly }, entries());
  return changed ? result : dump;
}
