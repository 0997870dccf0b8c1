export {
  CELL_HEIGHT,
  CELL_WIDTH,
  type ClipboardWrite,
  engineCommit,
  type NativeTerminal,
  splitGraphemes,
} from "../ghostty/index.js";
export { Capabilities, GHOSTTY_VERSION } from "./capabilities.js";
export * from "./emulator.js";
export { keysForText, parseKey } from "./keys.js";
export { MODE, type Modes } from "./modes.js";
export type { Modifier, MouseAction, MouseButton } from "./mouse.js";
export { measureCells } from "./native-line.js";
export { paintGrid } from "./paint.js";
export { probeCapabilities } from "./probe.js";
export type { Sampler } from "./sampler.js";
export type { Tap, TapSource } from "./tap.js";
