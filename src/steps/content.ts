// What the whole text of a file, or the output of a command, must be.
import { type Content, failable } from "../assert/index.js";
import type { Pattern } from "../model/index.js";
import { fields, isMap, type Rule, word } from "./grammar.js";
import { REGEX, someText, withFlags } from "./values.js";

interface Written {
  equals?: Pattern;
  contains?: string;
  regex?: RegExp;
  flags?: string;
}

export function contentOf(given: Written): Content | undefined {
  const [first, second] = [given.equals, given.contains, withFlags(given)].filter(
    (one) => one !== undefined,
  );
  if (second !== undefined) throw new Error("give only one of equals, contains and regex");
  if (typeof given.equals === "string") return { equals: given.equals };
  return first === undefined ? undefined : { contains: failable(first) };
}

export const content: Rule<Content> = word
  .to((equals): Content => ({ equals }))
  .or(
    isMap,
    fields("{ contains: done }", { equals: word, contains: someText, ...REGEX }).to(
      (given, yaml) => contentOf(given) ?? yaml.fail("give one of equals, contains and regex"),
    ),
  );
