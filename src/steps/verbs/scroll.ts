import { awaited, targetCode } from "../code.js";
import { fields, isMap, oneOf, type ValueOf } from "../grammar.js";
import { TARGET, target } from "../locator.js";
import { count, modifiers, WAITS_FOR_TARGET } from "../pointer.js";
import { defineInput } from "../verb.js";

const direction = oneOf("direction", ["up", "down", "left", "right"]);
const full = fields("{ direction: down, count: 3 }", { direction, count, at: target, modifiers }, [
  "direction",
]);

export const scroll = defineInput({
  help: "Turns the wheel up, down, left or right.",
  value: direction
    .to((direction): ValueOf<typeof full> => ({ direction }))
    .or(isMap, full)
    .to(({ direction, ...options }) => ({ type: "scroll", direction, options })),
  code: ({ direction, options }) =>
    awaited("session.scroll", [direction], { ...options, at: targetCode(options.at) }),
  call: {
    fields: { direction, count, modifiers, ...TARGET, ...WAITS_FOR_TARGET },
    words: "<direction> [text]",
    step: ({ direction, count, modifiers, timeout: _, ...at }) => ({
      ...{ direction, count, modifiers },
      at: Object.keys(at).length > 0 ? at : undefined,
    }),
  },
});
