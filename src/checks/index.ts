// A check (check.ts) judges a whole session, and each has a file. registry.ts lists them, choice.ts
// reads the `checks` option, and RunningChecks feeds them and gathers their problems.
export type { Check, Setting } from "./check.js";
export { type ChecksOption, chooseChecks } from "./choice.js";
export {
  adviceFor,
  describeLeftovers,
  type Leftover,
  SHELL_SETTINGS,
  screenLeftovers,
  settingLeftovers,
} from "./leftovers.js";
export type { Job, JobListener, Program } from "./program.js";
export { CHECK_NAMES, CHECKS, type CheckName } from "./registry.js";
export { type Problem, RunningChecks } from "./running-checks.js";
