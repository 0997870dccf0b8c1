export {
  CELL_HEIGHT,
  CELL_WIDTH,
  type ClipboardWrite,
  type DesktopNotification,
  type Progress,
} from "./effects.js";
export { type Grapheme, splitGraphemes } from "./graphemes.js";
export { type KeyInput, MODIFIER, type MouseInput } from "./input-encoder.js";
export { engineCommit } from "./load.js";
export { generatePalette } from "./palette.js";
export { knowsOsc, parseColor, parsePaletteEntry } from "./parsers.js";
export type { NativeRow, NativeSpan } from "./row-decoder.js";
export { RGB_FLAG } from "./style.js";
export { NativeTerminal } from "./terminal.js";
