// Finds a program's bugs with no spec. `explore` plays the steps that `chooser` picks from `repertoire`
// to one `trial` after another, and `symptoms` reads the checks' problems. `confirm` then has `shrink`
// cut each find down, and saves it from `spec-template`.
export { CannotExplore } from "./explore.js";
export type { MonkeyStep } from "./inputs.js";
export { monkey } from "./monkey.js";
export type { MonkeyOptions, MonkeyProgress } from "./options.js";
export type { MonkeyFind, MonkeyReport } from "./report.js";
