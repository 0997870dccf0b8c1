import { MIN_IDLE_LIMIT } from "../../recording/time.js";
import { duration } from "../values.js";
import { defineVerb } from "../verb.js";

export const sleep = defineVerb({
  help: "Pauses a demo, which takes no real time.",
  // No animation shows so short a pause, so a bare number that small was meant as seconds.
  value: duration.to((time, yaml) =>
    typeof yaml.scalar === "number" && time > 0 && time < MIN_IDLE_LIMIT
      ? yaml.fail(`sleep: ${time} is in milliseconds. For seconds, write ${time}s`)
      : { milliseconds: time },
  ),
  // It moves the clock of a demo, which only the runner of one has.
  run() {},
});
