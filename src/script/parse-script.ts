import { readYaml } from "../files/read-yaml.js";
import { fields, oneOf } from "../steps/grammar.js";
import { checkNeeds } from "../steps/needs.js";
import { flatSteps, type Step, steps as stepList } from "../steps/step.js";
import { beside, duration } from "../steps/values.js";
import { Definitions, deferred, define } from "./definitions.js";
import { OPTIONS, sessionOptions, setupPositions, withWorkspace } from "./parse-options.js";
import type { DemoRunner } from "./script-runner.js";

const DEFAULTS = { columns: 80, rows: 24, scrollback: 24, deadline: 10_000 };
const TYPING_SPEED = 50;

const EXAMPLE = "command: [bash, --norc], then steps:";
const KEYS = {
  ...OPTIONS,
  typingSpeed: duration.about("The time that each key takes in a demo."),
  check: oneOf("value", ["screens", "bytes"]).about(
    "With screens, --check does not compare the bytes behind them.",
  ),
  define,
  steps: deferred(stepList),
};

export const script = fields(EXAMPLE, KEYS, ["steps"], (_, key) => `the script has no ${key}`).to(
  ({ steps: written, define, typingSpeed, check = "bytes", ...given }, yaml) => {
    const program =
      yaml.map(EXAMPLE).get(given.shell ? "shell" : "command") ??
      yaml.fail("the script has no command");
    const definitions = new Definitions(define);
    const steps = stepList.read(written.within(definitions.scope()));
    definitions.checkUnused();
    const options = withWorkspace({ ...DEFAULTS, ...sessionOptions(given) });
    if (options.cwd && !options.workspace) options.cwd = beside(yaml, options.cwd);
    checkNeeds(steps, options);
    const paced = flatSteps(steps).some(({ action }) => ["sleep", "hide"].includes(action.kind));
    return {
      path: yaml.position.file,
      programPosition: program.position,
      setupAt: setupPositions(yaml),
      options,
      steps,
      check,
      isDemo: paced || typingSpeed !== undefined,
      typingSpeed: typingSpeed ?? TYPING_SPEED,
    };
  },
  { oneOf: [{ required: ["command"] }, { required: ["shell"] }] },
);

export const readScript = (path: string): Script => script.read(readYaml(path, "a script"));

export type Script = Omit<ReturnType<typeof script.read>, "steps"> & {
  steps: Step[];
  /** For a demo whose steps mean more than they do in YAML. */
  Runner?: typeof DemoRunner;
};
