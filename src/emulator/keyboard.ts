import { type KeyInput, MODIFIER } from "../ghostty/index.js";
import { checkOptional, checkOptionNames, isRecord, quote, wrongArgument } from "../model/index.js";
import { isOneCodePoint, type NamedKey, parseKey } from "./keys.js";
import { type KeyCap, keyCapsOf, LAYOUT_NAMES, type LayoutName } from "./layouts.js";

export interface KeyboardOptions {
  /** By default a letter comes from the first of these that has it. */
  layout?: "us" | "de" | "fr" | "ru";
  numLock?: boolean;
  capsLock?: boolean;
}

export type KeyAction = "PRESS" | "REPEAT" | "RELEASE";

const SHORTCUT = MODIFIER.ctrl | MODIFIER.alt | MODIFIER.super;

export function checkKeyboard(keyboard: KeyboardOptions): void {
  if (!isRecord(keyboard))
    throw wrongArgument("keyboard", 'an object such as { layout: "de" }', keyboard);
  checkOptionNames("keyboard", keyboard, ["layout", "numLock", "capsLock"]);
  checkOptional("keyboard.numLock", keyboard.numLock, "boolean");
  checkOptional("keyboard.capsLock", keyboard.capsLock, "boolean");
  if (keyboard.layout !== undefined && !LAYOUT_NAMES.includes(keyboard.layout as LayoutName)) {
    const names = LAYOUT_NAMES.map((name) => quote(name)).join(", ");
    throw wrongArgument("keyboard.layout", `one of ${names}`, keyboard.layout);
  }
}

/** The other case of a letter, unless that takes more characters, as ß does. */
const recased = (text: string, other: string): string => (isOneCodePoint(other) ? other : text);

const isCased = ({ plain, shifted }: KeyCap): boolean =>
  shifted !== plain && shifted.toLowerCase() === plain;

function capWith(character: string, layout: LayoutName): KeyCap | undefined {
  return keyCapsOf(layout).find(
    (cap) => cap.plain === character || cap.shifted === character || cap.altGraph === character,
  );
}

/** For a character that is typed as after a switch of layout, or through an input method. */
function foreignCap(character: string): KeyCap {
  const plain = recased(character, character.toLowerCase());
  const known =
    capWith(character, "us") ??
    LAYOUT_NAMES.flatMap(keyCapsOf).find(
      (cap) => /\p{L}/u.test(plain) && [cap.plain, isCased(cap) && cap.shifted].includes(character),
    );
  const shifted = plain === character ? recased(plain, plain.toUpperCase()) : character;
  return known ?? { key: "UNIDENTIFIED", plain, shifted, altGraph: "" };
}

/** Turns the name of a key into what the window system would tell Ghostty about it. */
export class Keyboard {
  readonly #layout: LayoutName;
  readonly #locks: number;
  /** The keys that are down, with the modifier that each holds. */
  readonly #down = new Map<string, number>();

  constructor({ layout = "us", numLock, capsLock }: KeyboardOptions = {}) {
    this.#layout = layout;
    this.#locks = (numLock ? MODIFIER.numLock : 0) | (capsLock ? MODIFIER.capsLock : 0);
  }

  input(name: string): KeyInput {
    return this.#input(parseKey(name));
  }

  /** A key that is down already repeats. A modifier applies to every key until it comes up. */
  move(name: string, down: boolean): [KeyInput, KeyAction] {
    const named = parseKey(name, { modifierKeys: true });
    const { key, unshifted, text } = this.#input(named);
    const id = key === "UNIDENTIFIED" ? String(unshifted || text) : key;
    const wasDown = this.#down.has(id);
    if (!down && !wasDown) throw new Error(`${quote(name)} is not down. Call keyDown first`);
    if (down) this.#down.set(id, named.holds ?? 0);
    else this.#down.delete(id);
    return [this.#input(named), down ? (wasDown ? "REPEAT" : "PRESS") : "RELEASE"];
  }

  #input({ key, text, modifiers: named }: NamedKey): KeyInput {
    let modifiers = named | this.#locks;
    for (const held of this.#down.values()) modifiers |= held;
    if (key) return { key, modifiers, consumed: 0, text, unshifted: text.codePointAt(0) ?? 0 };
    if (isOneCodePoint(text)) return this.#character(text, modifiers);
    return { key: "UNIDENTIFIED", modifiers, consumed: 0, text, unshifted: 0 };
  }

  #character(character: string, held: number): KeyInput {
    const own = capWith(character, this.#layout);
    const named = own ?? foreignCap(character);
    // Nobody switches layout for a shortcut: on a Russian keyboard, Ctrl+c is the key that types с.
    const sameKey = (cap: KeyCap): boolean => cap.key === named.key && isCased(cap);
    const staysInLayout = !own && held & SHORTCUT && /[a-z]/i.test(character);
    const cap = (staysInLayout && keyCapsOf(this.#layout).find(sameKey)) || named;
    // Ctrl+C is how everyone writes Ctrl+c.
    const needsShift =
      character !== named.plain &&
      character === named.shifted &&
      !(held & MODIFIER.ctrl && isCased(named));
    const modifiers = held | (needsShift ? MODIFIER.shift : 0);
    const shift = Boolean(modifiers & MODIFIER.shift);
    const capsLock = Boolean(modifiers & MODIFIER.capsLock) && isCased(cap);
    const usual = shift === capsLock ? cap.plain : cap.shifted || cap.plain;
    const text = character === cap.altGraph ? character : usual;
    const consumed = shift && cap.shifted !== cap.plain ? MODIFIER.shift : 0;
    return { key: cap.key, modifiers, consumed, text, unshifted: cap.plain.codePointAt(0) ?? 0 };
  }
}
