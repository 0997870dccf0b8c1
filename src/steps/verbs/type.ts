import { awaited } from "../code.js";
import { word } from "../grammar.js";
import { someText } from "../values.js";
import { defineInput, oneWord } from "../verb.js";

export const type = defineInput({
  help: "Types text, a key for each character. A newline is Enter.",
  value: word.to((text) => ({ type: "type", text })),
  code: ({ text }) => awaited("session.type", [text]),
  call: oneWord("text", someText),
});
