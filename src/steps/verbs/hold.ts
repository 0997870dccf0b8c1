import { parseKey } from "../../emulator/index.js";
import { awaited } from "../code.js";
import { someText } from "../values.js";
import { defineInput, oneWord } from "../verb.js";

const key = someText.to((name) => parseKey(name, { modifierKeys: true }) && name);

const moving = (type: "keyDown" | "keyUp", help: string) =>
  defineInput({
    help,
    value: key.to((key) => ({ type, key })),
    code: ({ key }) => awaited(`session.${type}`, [key]),
    call: oneWord("key", key),
  });

export const keyDown = moving("keyDown", "Holds a key or a modifier down. Again, it repeats.");
export const keyUp = moving("keyUp", "Lets a held key go.");
