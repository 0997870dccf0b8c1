// The commands and flags that come from the definitions of steps. The build puts the values of this
// module in place of its code, so that a call loads none of what it imports.
import { OTHER_OPTIONS } from "../../remote/calls.js";
import { CALL_FORMS } from "../../steps/calls.js";
import type { Rules } from "../../steps/grammar.js";
import { descriptionOf, singleType } from "../../steps/schema.js";

export interface Flag {
  /** What follows it, if anything does. */
  value?: string;
  multiple?: boolean;
  about: string;
  /** The field of the call that it fills, with a dot for one inside another. */
  field?: string;
}

export interface Command {
  /** As in `<direction> [text]`. Each names the field that it fills. */
  words: string;
  about: string;
  flags: Record<string, Flag>;
}

const VALUES: Record<string, string | undefined> = { string: "<text>", integer: "<n>" };

const asHelp = (sentence = ""): string =>
  sentence.replace(/\.$/, "").replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());

function flagsOf(rules: Rules, prefix = ""): Record<string, Flag> {
  const flags = Object.entries(rules).map(([key, { schema }]): [string, Flag] => {
    const { type, items, enum: names } = singleType(schema);
    const multiple = !!items && !!singleType(items).enum;
    const value = multiple || names ? "<name>" : (VALUES[type] ?? "<yaml>");
    return [
      key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
      {
        ...(type !== "boolean" && { value: key === "timeout" ? "<time>" : value, multiple }),
        about: asHelp(descriptionOf(schema)),
        field: prefix + key,
      },
    ];
  });
  return Object.fromEntries(flags);
}

export const STEP_COMMANDS: Record<string, Command> = Object.fromEntries(
  Object.entries(CALL_FORMS).map(([verb, { words, help, fields }]) => {
    const named = Array.from(words.matchAll(/[<[](\w+)(?:\.\.\.)?[>\]]/g), ([, key]) => key);
    const others = Object.entries(fields).filter(([key]) => !named.includes(key));
    return [verb, { words, about: help, flags: flagsOf(Object.fromEntries(others)) }];
  }),
);

export const OPTION_FLAGS = flagsOf(OTHER_OPTIONS, "options.");
