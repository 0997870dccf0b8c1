import type { StoreMode } from "../assert/index.js";
import { describeExit } from "../session/index.js";
import type { FixtureShape } from "./fixture.js";
import { Goldens, goldenPath } from "./goldens.js";
import { filesOf, openSession, withProgramBeside } from "./open-session.js";
import type { Script } from "./parse-script.js";
import { flatSteps, type StepAction } from "./parse-step.js";
import { DemoRunner, ScriptRunner } from "./script-runner.js";
import type { Secrets } from "./secrets.js";
import { StepFailure } from "./step-runner.js";

const DEADLINE = 10_000;
const TYPING_SPEED = 50;

export interface RunOptions {
  /** Inputs follow each other at once, and do not wait for quiet. */
  realtime: boolean;
  /** The default is to store them. */
  goldens?: StoreMode;
  onWarning(warning: string): void;
  onStep?(index: number): void;
}

/** Of the checks of the exit, only `not: { exit: true }` passes while the program runs. */
const awaitsExit = (action: StepAction): boolean =>
  action.kind === "expect" &&
  action.claim.is === "exit" &&
  !(action.negated && action.claim.status === null);

/** Runs a script, recording it in real time to a path. A failing step adds a last frame. */
export async function runScript(
  script: Script,
  path: string,
  secrets: Secrets | null,
  options: RunOptions,
): Promise<FixtureShape> {
  const { realtime, onWarning } = options;
  const { isDemo, typingSpeed = TYPING_SPEED } = script;
  // Without a workspace, a script's program is found from its own directory, as a shell finds it.
  const given = script.options.workspace
    ? withProgramBeside(script.path, script.options)
    : script.options;
  const session = openSession(
    { deadline: DEADLINE, ...given, record: path, recordInput: isDemo },
    script.programPosition,
  );
  const goldens = new Goldens(options.goldens ?? "update");
  const context = {
    directory: filesOf(session, given),
    golden: (name: string) => goldens.at(goldenPath(script.path, [name]), secrets),
    secrets: secrets?.values,
    onWarning,
  };
  const demo = isDemo ? new DemoRunner(session, context, realtime, typingSpeed) : undefined;
  const runner = demo ?? new ScriptRunner(session, context, realtime);
  const actions = flatSteps(script.steps).map(({ action }) => action);
  const ending = actions.some(awaitsExit);
  try {
    await runner.runAll(script.steps, options.onStep);
    await runner.finish();
    const { exit } = session.live;
    if (exit && exit.code !== 0 && !ending && !actions.some(({ kind }) => kind === "kill")) {
      const advice = `If it should, add the step wait: { exit: ${exit.signal ?? exit.code} }`;
      onWarning(
        `${script.path}: the program ${describeExit(exit)} before the script ended. ${advice}`,
      );
    }
    for (const warning of session.warnings)
      onWarning(`${script.path}: ${secrets?.mask(warning) ?? warning}`);
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    session.snapshot();
    await secrets?.learnScreen(session);
    throw new StepFailure(secrets?.mask(error.message) ?? error.message, error.position);
  } finally {
    await session.close();
  }
  if (!demo) return { frames: actions.filter(({ kind }) => kind === "snapshot").length, ending };
  return { frames: demo.moments.length, moments: demo.moments, ending: ending && !demo.isHidden };
}
