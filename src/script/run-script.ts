import type { StoreMode } from "../assert/index.js";
import { summarizeProblem } from "../session/index.js";
import { StepFailure } from "../steps/runner.js";
import { secretValuesOf } from "../steps/secret-values.js";
import { flatSteps, type Step } from "../steps/step.js";
import type { FixtureShape, Moment } from "./fixture.js";
import { GoldenDrafts, Goldens, goldenPath } from "./goldens.js";
import { openSession, randomNameOf, withProgramBeside } from "./open-session.js";
import type { Script } from "./parse-script.js";
import { DemoRunner, ScriptRunner } from "./script-runner.js";

export interface RunOptions {
  /** Inputs follow each other at once, and do not wait for quiet. */
  realtime: boolean;
  /** The default is to store them. */
  goldens?: StoreMode;
  onWarning(warning: string): void;
  onStep?(index: number): void;
  /** Gets a demo's frames up to the step that failed. */
  onFailure?(moments: readonly Moment[]): void;
}

/** Of the checks of the exit, only `not: { exit: true }` passes while the program runs. */
const awaitsExit = (steps: readonly Step[]): boolean =>
  flatSteps(steps).some(
    ({ action }) =>
      action.kind === "expect" &&
      action.claim.is === "exit" &&
      !(action.negated && action.claim.status === null),
  );

/** Runs a script, recording it in real time to a path. A failing step adds a last frame. */
export async function runScript(
  script: Script,
  path: string,
  options: RunOptions,
): Promise<FixtureShape> {
  const { realtime, onWarning } = options;
  const { isDemo, typingSpeed, Runner = DemoRunner } = script;
  // Without a workspace, a script's program is found from its own directory, as a shell finds it.
  const given = script.options.workspace
    ? withProgramBeside(script.path, script.options)
    : script.options;
  const secrets = secretValuesOf(script.steps);
  const session = await openSession(
    { ...given, record: path, recordInput: isDemo },
    script.programPosition,
    script.setupAt,
  );
  for (const value of secrets) session.secrets.add(value);
  const goldens = new GoldenDrafts(new Goldens(options.goldens ?? "update"));
  const randomName = randomNameOf(session, given);
  let showsPath = false;
  session.observe({
    snapshot() {
      showsPath ||= !!randomName && session.screen.text.includes(randomName);
    },
  });
  const context = {
    golden: (name: string) => goldens.at(goldenPath(script.path, [name])),
    onWarning,
  };
  const demo = isDemo ? new Runner(session, context, realtime, typingSpeed) : undefined;
  const runner = demo ?? new ScriptRunner(session, context, realtime);
  try {
    await runner.runAll(script.steps, options.onStep);
    await runner.finish();
    for (const problem of await session.problems()) {
      const words = `${script.path}: ${summarizeProblem(problem)}`;
      // A fixture says nothing of what comes after its last frame, so only this can show the change.
      if (problem.check === "crash" && options.goldens === "compare")
        throw new StepFailure(`${words}\n\n${session.report()}`, script.programPosition);
      onWarning(words);
    }
    if (showsPath && !realtime) {
      const cause = "the workspace's path differs in each run, and a frame shows it";
      onWarning(`${script.path}: ${cause}, so --check will fail. Hide those steps, or use cwd`);
    }
    for (const warning of session.warnings) onWarning(`${script.path}: ${warning}`);
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    session.snapshot();
    options.onFailure?.(demo?.momentsSoFar ?? []);
    throw session.secrets.maskError(error);
  } finally {
    session.checks.skipAtClose();
    await session.close();
  }
  goldens.store();
  const ending = awaitsExit(script.steps);
  const snapshots = flatSteps(script.steps).filter(({ action }) => action.kind === "snapshot");
  if (!demo) return { frames: snapshots.length, ending };
  return { frames: demo.moments.length, moments: demo.moments, ending: ending && !demo.isHidden };
}
