import { describeExit, type Session } from "../session/index.js";
import { flatSteps, type Step } from "../steps/step.js";

/** Of the checks of the exit, only `not: { exit: true }` passes while the program runs. */
export const awaitsExit = (steps: readonly Step[]): boolean =>
  flatSteps(steps).some(
    ({ action }) =>
      action.kind === "expect" &&
      action.claim.is === "exit" &&
      !(action.negated && action.claim.status === null),
  );

/** How the program has failed, unless a step checked its exit or sent the signal that ended it. */
export function unexpectedExit({ live: { exit } }: Session, steps: readonly Step[]) {
  if (!exit || exit.code === 0 || awaitsExit(steps)) return undefined;
  const sent = flatSteps(steps).map(({ action }) => action.kind === "kill" && action.signal);
  if (sent.some((signal) => signal === exit.signal)) return undefined;
  return { how: describeExit(exit), status: exit.signal ?? exit.code };
}
