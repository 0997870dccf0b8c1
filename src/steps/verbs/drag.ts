import { fieldsOf } from "../../files/unless.js";
import { awaited, targetCode } from "../code.js";
import { fields } from "../grammar.js";
import { target, targetMap } from "../locator.js";
import { button, modifiers, WAITS_FOR_TARGET, withoutTimeout } from "../pointer.js";
import { defineInput, textAlone } from "../verb.js";

const KEYS = { from: target, to: target, button, modifiers };

export const drag = defineInput({
  help: "Drags from one text, locator or cell to another.",
  value: fields("{ from: a.txt, to: Trash }", KEYS, ["from", "to"]).to(
    ({ from, to, ...options }) => ({ type: "drag", from, to, options }),
  ),
  code: ({ from, to, options }) =>
    awaited("session.drag", [targetCode(from), targetCode(to)], options),
  brief(written) {
    const { from, to, ...rest } = fieldsOf(written);
    return { from: textAlone(from), to: textAlone(to), ...rest };
  },
  call: {
    fields: {
      ...KEYS,
      from: targetMap.about("Where it starts, such as { row: 3, column: 10 }."),
      to: targetMap.about("Where it ends, such as { text: a.txt, pane: Trash }."),
      ...WAITS_FOR_TARGET,
    },
    words: "[from.text] [to.text]",
    step: withoutTimeout,
  },
});
