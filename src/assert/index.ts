// Every matcher's logic. `matchers` names them, `outcome` runs one on a session or a screen,
// `screen/` stores and compares screens, and `types` is what a spec sees. No test runner is known here.
export { type MatcherName, matchers, runMatcher } from "./matchers.js";
export type { MatcherContext, Outcome, Pending, Verdict } from "./outcome.js";
export { ScreenFile } from "./screen/screen-file.js";
export type { StoredScreen, StoreMode } from "./screen/stored-screen.js";
export { locatorOn } from "./subject.js";
export type { MatcherResult, MatchScreenOptions, TerminalMatchers } from "./types.js";
