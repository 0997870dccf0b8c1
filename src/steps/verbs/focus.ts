import { awaited } from "../code.js";
import { defineInput, NO_WORDS, nothing } from "../verb.js";

const sending = (type: "focus" | "blur", help: string) =>
  defineInput({
    help,
    value: nothing.to(() => ({ type })),
    code: () => awaited(`session.${type}`, []),
    call: NO_WORDS,
  });

export const focus = sending("focus", "Gives the terminal the focus.");
export const blur = sending("blur", "Takes the focus away.");
