import { awaited, targetCode } from "../code.js";
import { fields, isMap } from "../grammar.js";
import { TARGET, targetOf } from "../locator.js";
import { button, count, modifiers, WAITS_FOR_TARGET, withoutTimeout } from "../pointer.js";
import { someText } from "../values.js";
import { defineInput, textAlone } from "../verb.js";

const KEYS = { ...TARGET, button, modifiers, count };

const full = fields("{ text: OK } or { row: 0, column: 4 }", KEYS).to(
  ({ button, modifiers, count, ...place }) => ({
    target: targetOf(place),
    options: { button, modifiers, count },
  }),
);

export const click = defineInput({
  help: "Clicks text that shows once, a locator, or a cell counted from 0.",
  value: someText
    .to((target) => ({ target, options: {} }))
    .or(isMap, full)
    .to((given) => ({ type: "click", ...given })),
  code: ({ target, options }) => awaited("session.click", [targetCode(target)], options),
  brief: textAlone,
  call: { fields: { ...KEYS, ...WAITS_FOR_TARGET }, words: "[text]", step: withoutTimeout },
});
