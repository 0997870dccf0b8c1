export interface ModifierState {
  ctrl: boolean;
  alt: boolean;
  shift: boolean;
  super: boolean;
}

export interface KeyEvent extends ModifierState {
  type: "key";
  /** As `press` takes it: `Ctrl+Left`, `A`. */
  key: string;
  /** The key without its modifiers: `Left`, `A`. */
  name: string;
  /** What it types, if anything. */
  text: string;
  action: "press" | "repeat" | "release";
}

/** The modifier bits of xterm and Kitty, which both send them plus one. */
export const SHIFT = 1;
export const ALT = 2;
export const CTRL = 4;
const SUPER = 8;

export function modifierState(bits: number): ModifierState {
  return {
    ctrl: !!(bits & CTRL),
    alt: !!(bits & ALT),
    shift: !!(bits & SHIFT),
    super: !!(bits & SUPER),
  };
}

const BY_FINAL: Record<string, string> = {
  A: "Up",
  B: "Down",
  C: "Right",
  D: "Left",
  E: "Begin",
  F: "End",
  H: "Home",
  P: "F1",
  Q: "F2",
  R: "F3",
  S: "F4",
};

const KEYPAD_BY_FINAL: Record<string, string> = {
  M: "KeypadEnter",
  X: "KeypadEqual",
  j: "KeypadMultiply",
  k: "KeypadAdd",
  m: "KeypadSubtract",
  n: "KeypadDecimal",
  o: "KeypadDivide",
};

const BY_TILDE: Record<number, string> = {
  1: "Home",
  2: "Insert",
  3: "Delete",
  4: "End",
  5: "PageUp",
  6: "PageDown",
  7: "Home",
  8: "End",
  57427: "Begin",
};
const FUNCTION_KEY_CODES = [
  11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34,
];

const BY_CODE: Record<number, string> = {
  9: "Tab",
  13: "Enter",
  27: "Escape",
  32: "Space",
  127: "Backspace",
};
const KITTY_F13 = 57376;
const KITTY_KEYPAD_0 = 57399;
const KITTY_KEYPAD = [
  ..."0123456789",
  ..."Decimal Divide Multiply Subtract Add Enter Equal Separator Left Right Up Down".split(" "),
  ..."PageUp PageDown Home End Insert Delete".split(" "),
].map((name) => `Keypad${name}`);

const KITTY_MODIFIER_KEYS: Record<number, [name: string, bit: number]> = {
  57441: ["Shift", SHIFT],
  57442: ["Ctrl", CTRL],
  57443: ["Alt", ALT],
  57444: ["Super", SUPER],
};

const ACTIONS = ["press", "press", "repeat", "release"] as const;

function keyEvent(name: string, bits: number, text = "", action = 1): KeyEvent {
  const state = modifierState(bits);
  // A character such as "A" or "!" says Shift by itself, except that Ctrl+A means Ctrl+a.
  const implied = text !== "" && name !== "Space" && !(state.ctrl && /^\p{L}/u.test(name));
  const names = [
    state.ctrl && "Ctrl",
    state.alt && "Alt",
    state.shift && !implied && "Shift",
    state.super && "Super",
  ];
  return {
    type: "key",
    key: [...names.filter(Boolean), name].join("+"),
    name,
    text: bits & (CTRL | ALT | SUPER) || action === 3 ? "" : text,
    ...state,
    action: ACTIONS[action] ?? "press",
  };
}

/** A key that was sent as its own character or control code. */
export function plainKey(character: string, bits: number): KeyEvent {
  const code = character.charCodeAt(0);
  if (character === " ") return keyEvent("Space", bits, " ");
  if (BY_CODE[code]) return keyEvent(BY_CODE[code], bits);
  if (code === 0) return keyEvent("Space", bits | CTRL);
  if (code < 32) return keyEvent(String.fromCharCode(code + 64).toLowerCase(), bits | CTRL);
  const shifted = /^[\p{Lu}~!@#$%^&*()_+{}|:"<>?]$/u.test(character);
  return keyEvent(character, bits | (shifted ? SHIFT : 0), character);
}

function characterOf(code: number | undefined): string | undefined {
  return code && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

function codedKey(
  [code = 0, shiftedCode]: number[],
  bits: number,
  action?: number,
  typed?: number[],
): KeyEvent | null {
  const modifier = KITTY_MODIFIER_KEYS[code];
  if (modifier) return keyEvent(modifier[0], bits & ~modifier[1], "", action);
  const functionKey =
    code >= KITTY_F13 && code < KITTY_KEYPAD_0 ? `F${code - KITTY_F13 + 13}` : undefined;
  const name = BY_CODE[code] ?? functionKey ?? KITTY_KEYPAD[code - KITTY_KEYPAD_0];
  if (name) return keyEvent(name, bits, name === "Space" ? " " : "", action);
  const base = characterOf(code);
  if (!base) return null;
  if (!(bits & SHIFT)) return keyEvent(base, bits, base, action);
  const shifted = characterOf(shiftedCode) ?? characterOf(typed?.[0]) ?? base.toUpperCase();
  // Kitty names the unshifted key, and may not say what Shift makes of it.
  if (shifted === base && /^[\d`=[\]\\;',./-]$/.test(base)) return keyEvent(base, bits, "", action);
  return keyEvent(bits & CTRL ? shifted.toLowerCase() : shifted, bits, shifted, action);
}

/** A key in a CSI sequence: xterm's, with modifyOtherKeys, or Kitty's. */
export function csiKey(parameters: number[][], final: string): KeyEvent | null {
  const [first = [], [modifiers, action] = [], third] = parameters;
  const bits = (modifiers || 1) - 1;
  const [code = 0] = first;
  if (final === "u") return codedKey(first, bits, action, third);
  if (final === "Z") return keyEvent("Tab", bits | SHIFT);
  if (final === "~" && code === 27 && third) return codedKey(third, bits);
  const number = FUNCTION_KEY_CODES.indexOf(code) + 1;
  const name =
    final === "~" ? (number ? `F${number}` : BY_TILDE[code]) : code <= 1 && BY_FINAL[final];
  return name ? keyEvent(name, bits, "", action) : null;
}

/** A key in an SS3 sequence: application cursor and keypad keys, and F1 to F4. */
export function ss3Key(modifiers: number, final: string): KeyEvent | null {
  const digit = "pqrstuvwxy".indexOf(final);
  const name = BY_FINAL[final] ?? KEYPAD_BY_FINAL[final] ?? KITTY_KEYPAD[digit];
  return name ? keyEvent(name, (modifiers || 1) - 1) : null;
}
