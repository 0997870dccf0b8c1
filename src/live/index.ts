// LiveTerminal takes a running program's output, and tells sinks what happened. Painting says
// whether its screen is a whole frame, and FrameWatcher calls back for each such frame.
export type { TerminalEvent } from "./events.js";
export { type FrameTiming, FrameWatcher, QUICK_DEBOUNCE } from "./frame-watcher.js";
export { LiveTerminal, type Sink } from "./live-terminal.js";
