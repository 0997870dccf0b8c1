import { awaited } from "../code.js";
import { WAITS_FOR_TARGET } from "../pointer.js";
import { someText } from "../values.js";
import { defineVerb, oneWord } from "../verb.js";

export const choose = defineVerb({
  help: "Answers the program's question with the option that has this label.",
  value: someText.to((label) => ({ label })),
  async run({ label }, context) {
    const scenes = await context.scenes();
    // The question that the step before has answered may still be on the screen.
    await context.waits.rest();
    await context.beforeInput();
    await scenes.chooseAt(context.site, label);
  },
  code: ({ label }) => awaited("scenes.choose", [label]),
  call: oneWord("label", someText, WAITS_FOR_TARGET),
});
