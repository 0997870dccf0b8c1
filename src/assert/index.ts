// Every matcher's logic. `matchers` defines them, `outcome` runs one on a session or a screen,
// `screen/` stores and compares screens, and `signatures` is what a spec sees. No test runner is known here.

export { type Content, describeContent, excerpt, hasContent, pipeCondition } from "./content.js";
export { failable } from "./failable.js";
export { type MatcherName, matchers, runMatcher } from "./matchers.js";
export type { MatcherContext, Outcome, Pending, Verdict } from "./outcome.js";
export { ScreenFile } from "./screen/screen-file.js";
export type { StoredScreen, StoreMode } from "./screen/stored-screen.js";
export type { MatcherArguments, MatcherResult, TerminalMatchers } from "./signatures.js";
export type { TerminalState } from "./state.js";
export { locatorOn } from "./subject.js";
export type { MatchScreenOptions } from "./types.js";
