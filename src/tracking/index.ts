// Ghostty has no row ids and does not report scrolls. The scanner finds the last byte of each command
// that can move the cursor or rows, and the tracker cuts the write there. It then asks Ghostty for the
// cursor, the margins and the size of its history. Text between two cuts is written whole. How far it
// scrolled comes from the growth of the history, or from a grid reference to the region's last row.
export type { RowId } from "./ledger.js";
export type { Anchors, Rendering } from "./rendering.js";
export { TrackedScreen } from "./tracked-screen.js";
