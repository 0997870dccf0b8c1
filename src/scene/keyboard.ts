import { Emulator, withEmulator } from "../emulator/index.js";
import type { Keyboard } from "./contract.js";

export function keyboardOf(terminal: Pick<Emulator, "encodeKey">): Keyboard {
  return { key: (name) => Buffer.from(terminal.encodeKey(name)).toString() };
}

/** For callers with no live terminal: the keys of one whose modes were never changed. */
export const DEFAULT_KEYBOARD: Keyboard = {
  key: (name) => withEmulator(new Emulator(), (emulator) => keyboardOf(emulator).key(name)),
};
