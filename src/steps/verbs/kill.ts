import { awaited, callCode } from "../code.js";
import { signal } from "../values.js";
import { defineVerb, oneWord } from "../verb.js";

export const kill = defineVerb({
  help: "Sends the program a signal, such as SIGINT.",
  value: signal.to((signal) => ({ signal })),
  async run({ signal }, { session, site, beforeInput }) {
    // A program that is still starting has not yet set its handlers.
    await session.perform({ type: "step" }, site);
    await beforeInput();
    session.kill(signal);
  },
  code: ({ signal }) => `${awaited("session.step", [])}\n${callCode("session.kill", [signal])};`,
  call: oneWord("signal", signal),
});
