import { YamlError } from "../files/yaml-value.js";
import type { SessionOptions } from "../session/index.js";
import { flatSteps, type Step, verbOf } from "./step.js";

export function refuse({ position }: Step, cause: string): never {
  throw new YamlError(position, cause);
}

/** Refuses, before anything runs, a step that cannot work with these options or in its place. */
export function checkNeeds(steps: readonly Step[], options: SessionOptions): void {
  let hidden = false;
  for (const step of flatSteps(steps)) {
    const { action } = step;
    const lack = verbOf(action).needs?.(action, options);
    if (lack) refuse(step, lack);
    if (action.kind === "show" && !hidden) refuse(step, "show has no hide before it");
    if (action.kind === "snapshot" && hidden)
      refuse(step, "a snapshot cannot be hidden. Put a show before it");
    if (action.kind === "hide" || action.kind === "show") hidden = action.kind === "hide";
  }
}
