export type { RowId } from "./ledger.js";
export type { Anchors, Rendering } from "./rendering.js";
export { TrackedScreen } from "./tracked-screen.js";
