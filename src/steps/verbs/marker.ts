import { word } from "../grammar.js";
import { defineVerb } from "../verb.js";

export const marker = defineVerb({
  help: "Labels this point of the recording.",
  value: word.to((label) => ({ label })),
  run: ({ label }, { session }) => session.recorder?.event({ type: "marker", label }),
});
