import type { Check } from "./check.js";

export const crash: Check = {
  failsWhen: "the program ends by a signal or an exit code that the spec did not expect",
  onByDefault: false,
  start: ({ program }) => ({
    findings() {
      const exit = program.exit();
      if (!exit || exit.code === 0 || program.exitWasRead()) return [];
      const message = exit.signal
        ? `The program was ended by ${exit.signal}`
        : `The program exited with code ${exit.code}`;
      return [{ message, advice: "If that is meant, expect it." }];
    },
  }),
};
