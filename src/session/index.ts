export type { ExitStatus } from "../pty/index.js";
export { type CallSite, callSite, thrownAt } from "./errors.js";
export * from "./expectations.js";
export type { Feed } from "./feed.js";
export type { InputEvent } from "./input/input-events.js";
export type {
  ClickOptions,
  DragOptions,
  MouseTarget,
  ScrollOptions,
} from "./input/mouse-actions.js";
export type { Terminal } from "./memory/memory-terminal.js";
export type { SessionAction, SessionObserver } from "./observer.js";
export { deadlineOf, type SessionOptions, type WaitOptions } from "./options.js";
export { describeExit, describeModes, describeScreen, describeSession } from "./report.js";
export { openListeners, Session } from "./session.js";
export { type Condition, failureMessage, waitUntil } from "./wait.js";
export { Watched } from "./watched.js";
