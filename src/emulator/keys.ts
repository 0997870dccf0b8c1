import { MODIFIER, splitGraphemes } from "../ghostty/index.js";
import { didYouMean, quote } from "../model/index.js";

/** Each key by its name, with its GhosttyKey and the text that it types. */
const NAMED_KEYS: Record<string, [key: string, text?: string]> = {
  Enter: ["ENTER"],
  Tab: ["TAB"],
  Backspace: ["BACKSPACE"],
  Escape: ["ESCAPE"],
  Space: ["SPACE", " "],
  Up: ["ARROW_UP"],
  Down: ["ARROW_DOWN"],
  Left: ["ARROW_LEFT"],
  Right: ["ARROW_RIGHT"],
  Home: ["HOME"],
  End: ["END"],
  PageUp: ["PAGE_UP"],
  PageDown: ["PAGE_DOWN"],
  Insert: ["INSERT"],
  Delete: ["DELETE"],
  Begin: ["NUMPAD_BEGIN"],
  KeypadEnter: ["NUMPAD_ENTER"],
  KeypadAdd: ["NUMPAD_ADD", "+"],
  KeypadSubtract: ["NUMPAD_SUBTRACT", "-"],
  KeypadMultiply: ["NUMPAD_MULTIPLY", "*"],
  KeypadDivide: ["NUMPAD_DIVIDE", "/"],
  KeypadDecimal: ["NUMPAD_DECIMAL", "."],
  KeypadEqual: ["NUMPAD_EQUAL", "="],
  KeypadUp: ["NUMPAD_UP"],
  KeypadDown: ["NUMPAD_DOWN"],
  KeypadLeft: ["NUMPAD_LEFT"],
  KeypadRight: ["NUMPAD_RIGHT"],
  KeypadHome: ["NUMPAD_HOME"],
  KeypadEnd: ["NUMPAD_END"],
  KeypadPageUp: ["NUMPAD_PAGE_UP"],
  KeypadPageDown: ["NUMPAD_PAGE_DOWN"],
  KeypadInsert: ["NUMPAD_INSERT"],
  KeypadDelete: ["NUMPAD_DELETE"],
};
for (let digit = 0; digit <= 9; digit++)
  NAMED_KEYS[`Keypad${digit}`] = [`NUMPAD_${digit}`, `${digit}`];
for (let number = 1; number <= 25; number++) NAMED_KEYS[`F${number}`] = [`F${number}`];

const ALIASES: Record<string, string> = {
  Esc: "Escape",
  Return: "Enter",
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  PgUp: "PageUp",
  PgDn: "PageDown",
  Ins: "Insert",
  Del: "Delete",
  KeypadBegin: "Begin",
  Plus: "+",
  Minus: "-",
};

const KEY_NAMES = [...Object.keys(NAMED_KEYS), ...Object.keys(ALIASES)];
const BY_LOWER_CASE = new Map(KEY_NAMES.map((name) => [name.toLowerCase(), ALIASES[name] ?? name]));

// In a terminal, Meta is the key that sends an escape prefix: Alt.
const MODIFIER_NAMES: Record<string, number> = {
  Ctrl: MODIFIER.ctrl,
  Control: MODIFIER.ctrl,
  Alt: MODIFIER.alt,
  Meta: MODIFIER.alt,
  Option: MODIFIER.alt,
  Shift: MODIFIER.shift,
  Super: MODIFIER.super,
  Cmd: MODIFIER.super,
  Command: MODIFIER.super,
};

const MODIFIER_KEYS: Record<number, string> = {
  [MODIFIER.ctrl]: "CONTROL_LEFT",
  [MODIFIER.alt]: "ALT_LEFT",
  [MODIFIER.shift]: "SHIFT_LEFT",
  [MODIFIER.super]: "META_LEFT",
};

const CONTROL_KEYS: Record<string, string> = {
  "\n": "Enter",
  "\r": "Enter",
  "\r\n": "Enter",
  "\t": "Tab",
  "\b": "Backspace",
  "\x7f": "Backspace",
  "\x1b": "Escape",
  "\0": "Ctrl+Space",
  " ": "Space",
};

export const isOneCodePoint = (text: string): boolean => /^.$/su.test(text);

/** What a key's name says, whatever the keyboard. */
export interface NamedKey {
  /** A member of GhosttyKey. Without one, the layout says which key types `text`. */
  key?: string;
  text: string;
  modifiers: number;
  /** The modifier that this key is. */
  holds?: number;
}

function modifierNamed(name: string): number | undefined {
  const wanted = name.toLowerCase();
  return Object.entries(MODIFIER_NAMES).find(([known]) => known.toLowerCase() === wanted)?.[1];
}

/** Reads names such as `Ctrl`, in any case, into GhosttyMods. `whole` is for the error. */
export function parseModifiers(names: readonly string[], whole: string): number {
  let modifiers = 0;
  for (const name of names) {
    const found = modifierNamed(name);
    if (!found) {
      const hint =
        didYouMean(name, Object.keys(MODIFIER_NAMES)) ||
        " The modifiers are Ctrl, Alt, Shift and Super.";
      throw new TypeError(`Unknown modifier ${quote(name)} in ${quote(whole)}.${hint}`);
    }
    modifiers |= found;
  }
  return modifiers;
}

function unknownKey(name: string, key: string): TypeError {
  const chord = /^(\^|(?:c|ctrl|control|m|meta|alt|s|shift)[- ])(.+)$/i.exec(name);
  const modifier = { "^": "Ctrl", c: "Ctrl", m: "Alt", a: "Alt", s: "Shift" }[
    name[0]?.toLowerCase() ?? ""
  ];
  const hint = chord
    ? ` Did you mean ${quote(`${modifier}+${chord[2]}`)}?`
    : didYouMean(key, KEY_NAMES);
  const place = key === name ? "" : ` in ${quote(name)}`;
  return new TypeError(`Unknown key ${quote(key)}${place}.${hint || " To send text, use type()."}`);
}

const MAX_NAME_LENGTH = 1000;

/** Reads a name such as `Ctrl+Shift+Left`, `F5`, `A` or `Ctrl++`. A modifier alone can only be held. */
export function parseKey(name: string, { modifierKeys = false } = {}): NamedKey {
  if (Array.isArray(name))
    throw new TypeError('Give keys as arguments, not as an array: press("Up", "Enter")');
  if (typeof name !== "string" || name === "" || name.length > MAX_NAME_LENGTH) {
    throw new TypeError(
      `A key is a name such as "Enter" or "Ctrl+c", not ${quote(String(name).slice(0, 40))}`,
    );
  }
  const split = name.length < 3 ? -1 : name.lastIndexOf("+", name.length - 2);
  const held = split < 0 ? 0 : parseModifiers(name.slice(0, split).split("+"), name);
  const given = name.slice(split + 1);
  const control = controlKeyName(given);
  if (control) return parseKey(name.slice(0, split + 1) + control);

  const key = BY_LOWER_CASE.get(given.toLowerCase().replace(/^(?:numpad|kp)_?/, "keypad")) ?? given;
  const named = Object.hasOwn(NAMED_KEYS, key) ? NAMED_KEYS[key] : undefined;
  if (named) return { key: named[0], text: named[1] ?? "", modifiers: held };
  const holds = modifierKeys ? modifierNamed(key) : undefined;
  if (holds) return { key: MODIFIER_KEYS[holds], text: "", modifiers: held, holds };
  if (key.length > 1 && splitGraphemes(key).length > 1) throw unknownKey(name, key);
  return { text: key, modifiers: held };
}

function controlKeyName(character: string): string | undefined {
  if (Object.hasOwn(CONTROL_KEYS, character)) return CONTROL_KEYS[character];
  const code = character.length === 1 ? character.charCodeAt(0) : 32;
  return code < 32 ? `Ctrl+${String.fromCharCode(code + 64).toLowerCase()}` : undefined;
}

/** The names of the keys that type this text: one for each character, and Enter for a newline. */
export function keysForText(text: string): string[] {
  return text
    .split(/(\r\n|[\0-\x1f\x7f])/)
    .flatMap((part) =>
      /^[ -~]*$/.test(part)
        ? [...part]
        : (controlKeyName(part) ?? splitGraphemes(part).map(({ text }) => text)),
    );
}
