import type { MouseInput, NativeTerminal } from "../ghostty/index.js";
import { type Capabilities, supportsMode } from "./capabilities.js";
import { Keyboard } from "./keyboard.js";

/** The modes that decide how input is sent and what is shown. */
export interface Modes {
  alternateScreen: boolean;
  cursorVisible: boolean;
  applicationCursor: boolean;
  applicationKeypad: boolean;
  bracketedPaste: boolean;
  focusEvents: boolean;
  synchronizedOutput: boolean;
  graphemeClustering: boolean;
  autoWrap: boolean;
  origin: boolean;
  insert: boolean;
  /** xterm's modifyOtherKeys, at level 2. */
  modifyOtherKeys: boolean;
  /** The Kitty keyboard protocol's flags, or 0. */
  kittyKeyboard: number;
  /** What is reported: presses (mode 9), clicks (1000), drags too (1002) or every move (1003). */
  mouse: "off" | "press" | "click" | "drag" | "move";
}

export const MODE = {
  applicationCursor: 1,
  origin: 6,
  autoWrap: 7,
  cursorBlinking: 12,
  applicationKeypad: 66,
  focusEvents: 1004,
  alternateScroll: 1007,
  bracketedPaste: 2004,
  synchronizedOutput: 2026,
  graphemeClustering: 2027,
  colorSchemeReports: 2031,
} as const;

const ANSI_INSERT = 4;
const ANSI_NEW_LINE = 20;
const CR = 0x0d;

/** Under ANSI mode 20, the Ghostty app puts a line feed after each carriage return that it sends. */
export function withNewLines(native: NativeTerminal, bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(CR) || !native.mode(ANSI_NEW_LINE, true)) return bytes;
  const text = Buffer.from(bytes).toString("latin1");
  return new Uint8Array(Buffer.from(text.replaceAll("\r", "\r\n"), "latin1"));
}

/** Asked of the encoder, because resetting one mouse mode stops them all but leaves their flags. */
function mouseTracking(native: NativeTerminal): Modes["mouse"] {
  const reports = (action: MouseInput["action"], button: MouseInput["button"]): boolean =>
    native.encodeMouse({ action, button, modifiers: 0, row: 0, column: 0 }).length > 0;
  if (!reports("PRESS", "LEFT")) return "off";
  if (!reports("RELEASE", "LEFT")) return "press";
  if (!reports("MOTION", "LEFT")) return "click";
  return reports("MOTION", null) ? "move" : "drag";
}

export function readModes(native: NativeTerminal, capabilities: Capabilities): Modes {
  const on = (mode: number): boolean => supportsMode(capabilities, mode) && native.mode(mode);
  return {
    alternateScreen: native.alternate,
    cursorVisible: native.cursorVisible,
    applicationCursor: on(MODE.applicationCursor),
    applicationKeypad: on(MODE.applicationKeypad),
    bracketedPaste: on(MODE.bracketedPaste),
    focusEvents: on(MODE.focusEvents),
    synchronizedOutput: on(MODE.synchronizedOutput),
    graphemeClustering: on(MODE.graphemeClustering),
    autoWrap: on(MODE.autoWrap),
    origin: on(MODE.origin),
    insert: native.mode(ANSI_INSERT, true),
    // No getter has it, but only under it does Alt+a take more than two bytes.
    modifyOtherKeys: native.encodeKey(new Keyboard().input("Alt+a"), "PRESS", false).length > 2,
    kittyKeyboard: capabilities.kittyKeyboard ? native.kittyFlags : 0,
    mouse: mouseTracking(native),
  };
}
