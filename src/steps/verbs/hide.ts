import { defineVerb, nothing } from "../verb.js";

// These choose the frames of a demo, which only the runner of one takes.
export const hide = defineVerb({
  help: "Leaves the steps up to the next show out of a demo.",
  value: nothing,
  run() {},
});

export const show = defineVerb({ help: "Ends a hide.", value: nothing, run() {} });
