export type { InputEvent } from "../emulator/input-events.js";
export type { ExitStatus } from "../pty/index.js";
export {
  type Action,
  describeAction,
  type InputAction,
  type TypeOptions,
  type WaitAction,
} from "./actions.js";
export { randomPathOn } from "./child/random-path.js";
export type { CommandResult } from "./child/shell.js";
export { SHELL_NAMES, type ShellName } from "./child/shell-setup.js";
export type { WorkspaceOptions } from "./child/workspace.js";
export type { Delays } from "./delays.js";
export {
  type CallSite,
  callSite,
  SessionError,
  thrownAt,
  WaitError,
  type WaitFailure,
} from "./errors.js";
export * from "./expectations.js";
export type { Feed } from "./feed.js";
export type {
  ClickOptions,
  DragOptions,
  HoverOptions,
  ScrollOptions,
} from "./input/mouse-actions.js";
export type { AttachOptions } from "./memory/global-process.js";
export type { Terminal } from "./memory/memory-terminal.js";
export type { SessionAction, SessionObserver } from "./observer.js";
export { openingListeners } from "./opening.js";
export { deadlineOf, type SessionOptions, type WaitOptions } from "./options.js";
export { describeOutput, SetupError } from "./outside/outside.js";
export { summarizeProblem } from "./problem-report.js";
export { describeExit, describeModes, describeScreen } from "./report.js";
export { openListeners, Session } from "./session.js";
export type { MouseTarget, Target } from "./targets.js";
export type { Condition } from "./wait.js";
export { Watched } from "./watched.js";
