import { defineVerb, nothing } from "../verb.js";

export const snapshot = defineVerb({
  help: "Captures a frame, once the program is quiet.",
  value: nothing,
  async run(_, { session, waits, warn }) {
    if (!(await waits.quiet())) warn("the program never came to rest, so this frame may vary");
    session.snapshot();
    waits.forgetInput();
  },
});
