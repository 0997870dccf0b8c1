import { changesSince } from "../model/changes.js";
import { lineAt, measureRow, type Snapshot, screenTopOf } from "../model/index.js";
import type { ScrolledPast } from "./player-data.js";

/** The lines that came and went between two screens. A wrapped one is whole. */
function linesBetween(before: Snapshot | undefined, now: Snapshot): string[] {
  const top = screenTopOf(now);
  const unseen = new Set(changesSince(before, now).rows.filter((row) => row < 0));
  const lines: string[] = [];
  let next = 0;
  for (const row of unseen) {
    let index = top + row;
    if (index < next) continue;
    while (now.details?.[index - 1]?.wrapped) index--;
    let text = "";
    for (next = index; next === index || now.details?.[next - 1]?.wrapped; next++)
      text += measureRow(lineAt(now, next), now.cols).text;
    lines.push(text);
  }
  return lines;
}

/** For a search: what each screen has in its scrollback that no screen showed. */
export function scrolledPast(screens: Iterable<Snapshot>): ScrolledPast[] {
  const found: ScrolledPast[] = [];
  let primary: Snapshot | undefined;
  let frame = 0;
  for (const snapshot of screens) {
    if (!snapshot.alternate) {
      const lines = linesBetween(primary, snapshot);
      if (lines.length > 0) found.push({ frame, lines });
      primary = snapshot;
    }
    frame++;
  }
  return found;
}
