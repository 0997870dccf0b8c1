// The steps that reach the program, each read as the action that a session performs.
import { parseKey } from "../emulator/index.js";
import type { InputAction } from "../session/index.js";
import {
  fields,
  isList,
  isMap,
  list,
  oneOf,
  type Rule,
  several,
  text,
  whole,
  word,
} from "./grammar.js";
import { TARGET, target, targetOf } from "./locator.js";
import { size, someText, theme } from "./values.js";

export const inputStep = (input: InputAction) => ({ kind: "input", input }) as const;

const sends = <Value>(rule: Rule<Value>, actionOf: (value: Value) => InputAction) =>
  rule.to((value) => inputStep(actionOf(value)));

const key = someText.to((name) => parseKey(name) && name);
const keys = key
  .or(isList, list(key, "a key", "[Up, Enter]").nonEmpty("press needs at least one key"))
  .about("A key such as Enter or Ctrl+c, or a list of them.");

const modifier = oneOf("modifier", ["Ctrl", "Alt", "Shift", "Super"]);
const modifiers = several(modifier, "a modifier").named("modifiers");
const button = oneOf("button", ["left", "middle", "right"]);
const count = whole(1, 10_000);
const direction = oneOf("direction", ["up", "down", "left", "right"]);

const click = fields("{ text: OK } or { row: 0, column: 4 }", {
  ...TARGET,
  button,
  modifiers,
  count,
});
const drag = fields("{ from: a.txt, to: Trash }", { from: target, to: target, button, modifiers }, [
  "from",
  "to",
]);
const scroll = fields(
  "{ direction: down, count: 3 }",
  { direction, count, at: target, modifiers },
  ["direction"],
);

export const INPUTS = {
  type: sends(word, (text) => ({ type: "type", text })).about(
    "Text to type, a key for each character.",
  ),
  press: sends(keys, (names) => ({ type: "press", keys: [names].flat() })),
  paste: sends(word, (text) => ({ type: "paste", text })).about(
    "Text to paste, bracketed if the program asked for that.",
  ),
  input: sends(text, (data) => ({ type: "bytes", data })).about(
    "Text to send as it is, in one piece.",
  ),
  click: sends(someText, (target) => ({ type: "click", target }))
    .or(
      isMap,
      sends(click, ({ button, modifiers, count, ...place }) => {
        return { type: "click", target: targetOf(place), options: { button, modifiers, count } };
      }),
    )
    .about("Text that shows once, a locator, or a cell counted from zero."),
  hover: sends(target, (target) => ({ type: "hover", target })).about("Where to move the pointer."),
  drag: sends(drag, ({ from, to, ...options }) => ({ type: "drag", from, to, options })),
  scroll: sends(direction, (direction) => ({ type: "scroll", direction })).or(
    isMap,
    sends(scroll, ({ direction, ...options }) => ({ type: "scroll", direction, options })),
  ),
  resize: sends(size, (size) => ({ type: "resize", ...size })),
  theme: sends(theme, (theme) => ({ type: "setTheme", theme })),
};
