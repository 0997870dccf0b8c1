import { awaited } from "../code.js";
import { word } from "../grammar.js";
import { someText } from "../values.js";
import { defineInput, oneWord } from "../verb.js";

export const paste = defineInput({
  help: "Pastes text, bracketed if the program asked for that.",
  value: word.to((text) => ({ type: "paste", text })),
  code: ({ text }) => awaited("session.paste", [text]),
  call: oneWord("text", someText),
});
