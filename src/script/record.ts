import { LiveFile } from "../files/live-file.js";
import { escapeControls } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { writeRecording } from "../recording/writer.js";
import { StepFailure } from "../steps/runner.js";
import { flatSteps } from "../steps/step.js";
import { type FixtureShape, fixtureEntries, type Moment, withoutHidden } from "./fixture.js";
import { withoutHiddenParts } from "./hidden-parts.js";
import type { Script } from "./parse-script.js";
import { type RunOptions, runScript } from "./run-script.js";

export interface RecordOptions extends RunOptions {
  output: string;
  /** Where the recording is kept if a step fails. */
  partial: string;
}

/** Records a script. The output is replaced only when every step has passed. */
export async function recordScript(script: Script, options: RecordOptions): Promise<FixtureShape> {
  const { output, partial, realtime } = options;
  const hides = flatSteps(script.steps).some(({ action }) => action.kind === "hide");
  let moments: readonly Moment[] = [];
  const onFailure = (soFar: readonly Moment[]): void => {
    moments = soFar;
  };
  const live = new LiveFile(`${output}.partial`);
  const onStep = (index: number): void => {
    // Until it is saved, it holds the hidden parts.
    if (!hides) live.show();
    options.onStep?.(index);
  };
  const save = async (path: string, shape: FixtureShape): Promise<void> => {
    const recording = await Recording.fromBytes(live.read(), partial);
    const header = realtime ? recording.header : { ...recording.header, startedAt: undefined };
    const retime = realtime ? shape.moments && withoutHidden : fixtureEntries;
    const shown = withoutHiddenParts(header, recording.entries(), shape.moments ?? moments);
    writeRecording(path, header, retime?.(shown, shape) ?? shown);
  };
  try {
    const shape = await runScript(script, live.draft, { ...options, onStep, onFailure });
    if (shape.frames === 0 && !realtime) {
      options.onWarning(`${script.path}: there is no snapshot step, so the fixture has no frames`);
    }
    await save(output, shape);
    live.remove();
    return shape;
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    error.message += await save(partial, { frames: Infinity, ending: true }).then(
      () => `\n\nThe recording so far is in ${escapeControls(partial)}`,
      (cause: Error) => `\n\nThe recording so far could not be kept: ${cause.message}`,
    );
    throw error;
  } finally {
    live.close();
  }
}
