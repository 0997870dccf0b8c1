export {
  CELL_HEIGHT,
  CELL_WIDTH,
  type ClipboardWrite,
  type DesktopNotification,
  engineCommit,
  knowsOsc,
  type NativeTerminal,
  type Progress,
  splitGraphemes,
} from "../ghostty/index.js";
export { Capabilities, GHOSTTY_VERSION } from "./capabilities.js";
export * from "./emulator.js";
export type { KeyboardOptions } from "./keyboard.js";
export { keysForText, parseKey } from "./keys.js";
export { LAYOUT_NAMES } from "./layouts.js";
export { MODE, type Modes } from "./modes.js";
export type { Modifier, MouseAction, MouseButton } from "./mouse.js";
export { measureCells } from "./native-line.js";
export { paintGrid } from "./paint.js";
export { probeCapabilities } from "./probe.js";
export type { Sampler } from "./sampler.js";
export type { Tap } from "./tap.js";
export type { TapSource } from "./tap-source.js";
export {
  TRANSCRIPT_LIMIT,
  Transcript,
  type TranscriptOptions,
  type TranscriptReading,
} from "./transcript.js";
