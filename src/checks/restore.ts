import type { Check, Finding } from "./check.js";
import {
  adviceFor,
  describeLeftovers,
  type Leftover,
  screenLeftovers,
  settingLeftovers,
} from "./leftovers.js";

/** The exit code of a job that SIGKILL ended, which no program can clean up after. */
const KILLED = 137;

export const restore: Check = {
  failsWhen: "the program exits by itself, or a job ends, and the terminal is unfit for a shell",
  onByDefault: true,
  start({ live, program, report }) {
    // A job does not answer for what the shell, or a job before it, had left.
    let inherited: string[] = [];
    let inheritedSettings: string[] = [];

    const judge = (subject: string, settingsOff: readonly string[]): Finding[] => {
      const left: Leftover[] = [
        ...settingLeftovers(settingsOff.filter((word) => !inheritedSettings.includes(word))),
        ...screenLeftovers(live.emulator).filter(({ what }) => !inherited.includes(what)),
      ].filter(({ harmful }) => harmful);
      if (left.length === 0) return [];
      const message = `${subject} ${describeLeftovers(left)}`;
      return [{ message, advice: adviceFor(left) }];
    };

    return {
      jobStarted() {
        inherited = screenLeftovers(live.emulator).map(({ what }) => what);
      },
      jobEnded({ code, settingsOff }) {
        if (code !== KILLED) judge("A command in the shell", settingsOff).forEach(report);
        inherited = screenLeftovers(live.emulator).map(({ what }) => what);
        inheritedSettings = settingsOff;
      },
      findings() {
        const exit = program.exit();
        if (!exit || exit.signal || !program.answersForTerminal()) return [];
        return judge("The program exited and", program.settingsLeftOff());
      },
    };
  },
};
