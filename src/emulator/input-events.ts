import type { Position } from "../model/index.js";
import { type MouseButton, splitGraphemes } from "./index.js";
import {
  ALT,
  CTRL,
  csiKey,
  type KeyEvent,
  type ModifierState,
  modifierState,
  plainKey,
  SHIFT,
  ss3Key,
} from "./key-events.js";

export interface MouseEvent extends Position, ModifierState {
  type: "mouse";
  action: "press" | "release" | "move";
  /** `null` for a move with no button, and for a release that does not name one. */
  button: MouseButton | null;
}

/** Input as a program would decode it from the bytes that it was sent. */
export type InputEvent =
  | KeyEvent
  | MouseEvent
  | { type: "paste"; text: string }
  | { type: "focus"; focused: boolean }
  | { type: "resize"; columns: number; rows: number }
  | { type: "unknown"; bytes: Uint8Array };

const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const BUTTONS = ["left", "middle", "right", null] as const;
const WHEELS = ["wheel-up", "wheel-down", "wheel-left", "wheel-right"] as const;

// The input is read as Latin-1, so that each character is a byte.
const CHARACTER =
  "[\\xc2-\\xdf][\\x80-\\xbf]|[\\xe0-\\xef][\\x80-\\xbf]{2}|[\\xf0-\\xf4][\\x80-\\xbf]{3}";
const TOKEN = new RegExp(
  [
    "\\x1b\\[M(?<mouse>[^]{3})",
    "(?<unfinished>(?:\\x1b\\[M[^]{0,2}|\\x1b\\[[ -?]{1,256}|[\\xc2-\\xf4][\\x80-\\xbf]{0,2})$)",
    "\\x1b\\[(?<parameters>[ -?]{0,256})(?<final>[@-~])",
    "\\x1bO(?<level>\\d{0,2})(?<ss3>[@-~])",
    `(?<alt>\\x1b)?(?<character>[\\0-\\x7f]|${CHARACTER})`,
    "[^]",
  ].join("|"),
  "y",
);
const TEXT = new RegExp(`(?:[ -~]|${CHARACTER}){1,4096}`, "y");

const utf8 = (latin1: string): string => Buffer.from(latin1, "latin1").toString();

function mouseEvent(code: number, column: number, row: number, released: boolean): MouseEvent {
  const button = (code & 64 ? WHEELS : BUTTONS)[code & 3] ?? null;
  const pressed = released || button === null ? "release" : "press";
  return {
    type: "mouse",
    action: code & 32 ? "move" : pressed,
    button,
    row: row - 1,
    column: column - 1,
    ...modifierState((code & 4 ? SHIFT : 0) | (code & 8 ? ALT : 0) | (code & 16 ? CTRL : 0)),
  };
}

function csiEvent(parameters: string, final: string): InputEvent | null {
  if (parameters === "" && (final === "I" || final === "O"))
    return { type: "focus", focused: final === "I" };
  const mouse = /^(<?)(\d+);(\d+);(\d+)$/.exec(parameters);
  if (mouse && (final === "M" || final === "m")) {
    const code = Number(mouse[2]) - (mouse[1] ? 0 : 32);
    return mouseEvent(code, Number(mouse[3]), Number(mouse[4]), final === "m");
  }
  if (!/^[\d:;]*$/.test(parameters)) return null;
  return csiKey(
    parameters.split(";").map((part) => part.split(":").map(Number)),
    final,
  );
}

function tokenEvent(groups: Record<string, string | undefined>): InputEvent | null {
  const { mouse, parameters = "", final, level, ss3, alt, character } = groups;
  if (mouse) {
    const [code = 0, column = 0, row = 0] = Array.from(mouse, (byte) => byte.charCodeAt(0) - 32);
    return mouseEvent(code, column, row, false);
  }
  if (final) return csiEvent(parameters, final);
  if (ss3) return ss3Key(Number(level), ss3);
  return character ? plainKey(utf8(character), alt ? ALT : 0) : null;
}

/** Adds the events of one chunk, and returns its end if that is an unfinished sequence. */
export function decodeInput(chunk: Uint8Array, events: InputEvent[]): Uint8Array {
  const input = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString("latin1");
  let at = 0;
  while (at < input.length) {
    if (input.startsWith(PASTE_START, at)) {
      const end = input.indexOf(PASTE_END, at);
      if (end < 0) break;
      events.push({ type: "paste", text: utf8(input.slice(at + PASTE_START.length, end)) });
      at = end + PASTE_END.length;
      continue;
    }
    TEXT.lastIndex = TOKEN.lastIndex = at;
    const text = TEXT.exec(input)?.[0];
    if (text) {
      for (const grapheme of splitGraphemes(utf8(text))) events.push(plainKey(grapheme.text, 0));
      at += text.length;
      continue;
    }
    const { 0: token, groups = {} } = TOKEN.exec(input) as RegExpExecArray;
    if (groups.unfinished) break;
    events.push(
      tokenEvent(groups) ?? {
        type: "unknown",
        bytes: new Uint8Array(chunk.subarray(at, at + token.length)),
      },
    );
    at += token.length;
  }
  return chunk.subarray(at);
}
