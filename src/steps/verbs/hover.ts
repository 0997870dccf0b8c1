import { awaited, targetCode } from "../code.js";
import { TARGET, target } from "../locator.js";
import { WAITS_FOR_TARGET, withoutTimeout } from "../pointer.js";
import { defineInput, textAlone } from "../verb.js";

export const hover = defineInput({
  help: "Moves the pointer to text, a locator or a cell.",
  value: target.to((target) => ({ type: "hover", target })),
  code: ({ target }) => awaited("session.hover", [targetCode(target)]),
  brief: textAlone,
  call: { fields: { ...TARGET, ...WAITS_FOR_TARGET }, words: "[text]", step: withoutTimeout },
});
