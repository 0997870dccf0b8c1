import { refuse } from "./needs.js";
import { flatSteps, type Step } from "./step.js";
import { secretValue } from "./verbs/secret.js";

/**
 * What the `secret` steps will type, so that a screen before them is masked too. A variable that is
 * not set fails here, before anything runs.
 */
export function secretValuesOf(steps: readonly Step[]): string[] {
  return flatSteps(steps).flatMap((step) => {
    try {
      return step.action.kind === "secret" ? secretValue(step.action.variable) : [];
    } catch (error) {
      return refuse(step, (error as Error).message);
    }
  });
}
