// A find as the steps and the checks of a spec, which fails now and passes once the program is mended.
import { type ChecksOption, chooseChecks } from "../checks/index.js";
import { DURATIONS } from "../pacing/index.js";
import { offersIn } from "./offers.js";
import type { Replayed } from "./replay.js";
import type { Symptom } from "./symptoms.js";
import { DEAF } from "./trial.js";

export const RUNNING = { expect: { not: { exit: true } } };
const LAST_RESORTS = ["Down", "Tab", "Enter", "Escape", "q", "Ctrl+c"];
const OFFERS_TO_TRY = 3;

/** Only the find's own check is added, so that another bug on the way does not keep the spec red. */
export function checksOfFind(
  { check }: Symptom,
  { failedExit }: Replayed,
  chosen: ChecksOption,
): ChecksOption {
  const own = chosen === "all" ? true : Reflect.get(chosen, check);
  const on = chooseChecks(chosen).map(({ name }) => name);
  return {
    ...Object.fromEntries(
      chooseChecks().flatMap(({ name }) => (on.includes(name) ? [] : [[name, false]])),
    ),
    ...(own !== undefined && { [check]: own }),
    // A refusal is no crash, though a spec would take it for one.
    ...(failedExit && check !== "crash" && { crash: false }),
  };
}

/** With `pauses`, each step waits for a still screen, for a program that drops keys while it paints. */
export function stepsOfFind(
  { check, cause }: Symptom,
  { steps, lines }: Replayed,
  firstWords: readonly string[],
  pauses: boolean,
): object[] {
  const [word] = firstWords.toSorted((a, b) => b.length - a.length);
  const pause = pauses ? [{ wait: { stable: 2 * DURATIONS.frame } }] : [];
  const inputs = [word ? { expect: word } : RUNNING, ...steps].flatMap((step) => [step, ...pause]);
  if (check !== "hang") return inputs;
  const offered = offersIn(lines)
    .slice(0, OFFERS_TO_TRY)
    .map(({ key }) => key);
  const keys = cause === DEAF ? [{ press: [...new Set([...offered, ...LAST_RESORTS])] }] : [];
  const frozen = lines.slice(0, lines.findLastIndex((line) => line.trim()) + 1);
  return [...inputs, ...keys, { expect: { not: { lines: frozen, echo: true } } }];
}
