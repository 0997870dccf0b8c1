import type { InputAction } from "../../session/index.js";
import { awaited } from "../code.js";
import { text } from "../grammar.js";
import { someText } from "../values.js";
import { defineInput, oneWord } from "../verb.js";

export const input = defineInput({
  help: "Sends text as it is, in one piece.",
  value: text.to((data) => ({ type: "bytes", data })),
  code: ({ data }) => awaited("session.bytes", [data]),
  call: oneWord("text", someText),
});

/** Any action as a step, for steps that no YAML spells out. */
export const inputStep = (input: InputAction) => ({ kind: "input", input }) as const;
