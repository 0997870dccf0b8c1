import { YamlError } from "../files/yaml-value.js";
import type { SessionOptions } from "../session/index.js";
import { flatSteps, type Step } from "./step.js";

export function refuse({ position }: Step, cause: string): never {
  throw new YamlError(position, cause);
}

/** Refuses, before anything runs, a step that cannot work with these options or in its place. */
export function checkNeeds(steps: readonly Step[], options: SessionOptions): void {
  let hidden = false;
  for (const step of flatSteps(steps)) {
    const { action } = step;
    if (action.kind === "run" && !options.shell) {
      refuse(step, "run needs a shell. Write shell: bash in place of command");
    }
    if (action.kind === "expect" && action.claim.is === "stderr" && options.stderr !== "pipe") {
      refuse(step, "to check stderr, give the option stderr: pipe");
    }
    if (action.kind === "show" && !hidden) refuse(step, "show has no hide before it");
    if (action.kind === "snapshot" && hidden)
      refuse(step, "a snapshot cannot be hidden. Put a show before it");
    if (action.kind === "hide" || action.kind === "show") hidden = action.kind === "hide";
  }
}
