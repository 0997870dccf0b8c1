import { awaited } from "../code.js";
import { defineInput, NO_WORDS, nothing } from "../verb.js";

export const hangUp = defineInput({
  help: "Closes the terminal, as when its window is closed or its connection drops.",
  value: nothing.to(() => ({ type: "hangUp" })),
  code: () => awaited("session.hangUp", []),
  call: NO_WORDS,
});
