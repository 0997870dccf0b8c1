// haruna's `wait`, as presets over the session's waits.
import { fields, flag, text } from "../grammar.js";
import { compile, duration, exitStatus } from "../values.js";
import { defineVerb } from "../verb.js";
import type { Wait } from "../waits.js";
import { checkOf } from "./expect.js";

const GOALS = ["content", "stable", "cursor", "exit"];

const value = fields('{ content: "ready" }', {
  content: text
    .about("A regular expression for a line of the screen or its scrollback.")
    .to(compile),
  stable: duration.about("The time for which the screen must not change."),
  cursor: fields("{ visible: true }", { visible: flag }, ["visible"]),
  exit: exitStatus.about("The program must end: in any way, with this code, or by this signal."),
  timeout: duration.about("The time before the step fails.", { default: 10_000 }),
  poll: duration.about("The time between looks while there is no output.", { default: 50 }),
}).to(
  ({ timeout = 10_000, poll = 50, ...goals }, yaml) => {
    if (Object.keys(goals).length !== 1) yaml.fail(`wait needs exactly one of ${GOALS.join(", ")}`);
    const { content, stable, cursor, exit = null } = goals;
    const step = { timeout, poll };
    if (content) return { ...step, until: "content", pattern: content };
    if (cursor) return { ...step, until: "cursor", ...cursor };
    if (stable !== undefined) return { ...step, until: "stable", milliseconds: stable };
    return { kind: "expect", ...checkOf({ exit }, false, timeout) };
  },
  { oneOf: GOALS.map((goal) => ({ required: [goal] })) },
);

export const wait = defineVerb({
  help: "Waits for a line, a still screen, the cursor or the exit.",
  value: value.named("wait"),
  // A wait for the exit has become an `expect`, which that verb runs.
  run: (wait, { waits }) => waits.until(wait as Wait),
});
