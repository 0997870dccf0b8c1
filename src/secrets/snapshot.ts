import type { Snapshot } from "../model/index.js";
import { type Row, RowHistory } from "../redact/row-history.js";
import { RowMasks } from "../redact/row-masks.js";
import { JoinedRows } from "./rows.js";
import { REASON, type Secrets } from "./secrets.js";

/** The same screen and scrollback, with a marker in the cells of each secret. */
export function maskSnapshot(snapshot: Snapshot, secrets: Secrets): Snapshot {
  if (!secrets.seeksTokens && secrets.search.empty) return snapshot;
  const { rows } = new RowHistory().advance(snapshot);
  const joined = new JoinedRows(
    rows.map(({ line }) => line),
    snapshot.cols,
  );
  secrets.learn(joined.text);
  const { search } = secrets;
  const masks = new RowMasks();
  for (const { row, start, end } of joined.partsOf(search.find(joined.text)))
    masks.mark(rows[row] as Row, start, end, REASON);
  const mask = (text: string): string => secrets.mask(text, search);
  const [masked = snapshot] = masks.apply([snapshot], { maskLink: mask, maskText: mask });
  return masked;
}
