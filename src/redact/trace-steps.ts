// A trace repeats its input in its markers: as a label, a source line, the bytes sent and the
// history under an error. A password typed there was never on a screen, and matches no rule.
import type { Marker } from "../recording/index.js";
import { storedStep } from "../trace/stored-step.js";
import { marker } from "./marker.js";

/** Their arguments are numbers, or text sought on the screen. Any other action's are masked. */
const HOLDS_NO_INPUT = new Set([
  ...["click", "hover", "drag", "scroll", "focus", "blur", "resize", "setTheme"],
  ...["step", "settle", "events", "waitFor", "waitForStable", "waitForExit"],
  ...["wait", "sleep", "theme", "kill", "hangUp"],
]);

const firstLine = (text: string | undefined): string | undefined => text?.split("\n", 1)[0];

/** Gives a function that takes the input out of one trace's markers, which it must get in order. */
export function inputRemover(): (original: Marker) => Marker {
  /** A failed input's error may quote it, and is thrown again by the next wait. */
  const inputErrors = new Set<string | undefined>();
  return ({ time, label, data }) => {
    const step = storedStep(data);
    if (!step) return { time, label, data };
    const { kind, type, duration, location, waited, marks } = step;
    // A step with no type may be any input.
    const masked = (kind === "action" || kind === "wait") && !HOLDS_NO_INPUT.has(type ?? "");
    let error = firstLine(step.error);
    if (masked && error) inputErrors.add(error);
    const repeatsInput = inputErrors.has(error);
    if (repeatsInput) error = marker("input");
    // Any other string on the line may be an input.
    const alone = kind === "assertion" && !/["'`]/.test(step.code?.replace(label, "") ?? "");
    const code = alone ? firstLine(step.code) : undefined;
    const shown = kind === "failure" && repeatsInput ? marker("input") : label;
    const hidden = type ? `${type}(${marker("input")})` : marker("input");
    return {
      time,
      label: masked ? hidden : shown,
      data: { step: { kind, type, duration, location, code, waited, error, marks } },
    };
  };
}
