// What the verbs of the mouse share.
import { isList, list, oneOf, whole } from "./grammar.js";
import { timeout } from "./values.js";
import type { Fields } from "./verb.js";

const modifier = oneOf("modifier", ["Ctrl", "Alt", "Shift", "Super"]);

export const modifiers = list(modifier, "a modifier", "")
  .nonEmpty("the list needs a modifier")
  .or(
    (yaml) => !isList(yaml),
    modifier.to((one) => [one]),
  )
  .about("Keys that are held: Ctrl, Alt, Shift or Super.")
  .named("modifiers");
export const button = oneOf("button", ["left", "middle", "right"]).about("left, middle or right.");
export const count = whole(1, 10_000).about("How many times.");

/** A call may say how long to wait for its target. A step waits for the session's deadline. */
export const WAITS_FOR_TARGET = { timeout };
export const withoutTimeout = ({ timeout: _, ...rest }: Fields): Fields => rest;
