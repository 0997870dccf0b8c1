import { LiveFile } from "../files/live-file.js";
import { escapeControls } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { writeRecording } from "../recording/writer.js";
import { type FixtureShape, fixtureEntries } from "./fixture.js";
import { type RunOptions, runScript, StepFailure } from "./run-script.js";
import type { Script } from "./script.js";

export interface RecordOptions extends RunOptions {
  output: string;
  /** Where the recording is kept if a step fails. */
  partial: string;
}

function shapeOf({ steps }: Script): FixtureShape {
  return {
    frames: steps.filter(({ action }) => action.kind === "snapshot").length,
    ending: steps.some(({ action }) => action.kind === "wait" && action.wait.until === "exit"),
  };
}

/** Records a script. The output is replaced only when every step has passed. */
export async function recordScript(script: Script, options: RecordOptions): Promise<void> {
  const live = new LiveFile(`${options.output}.partial`);
  try {
    await recordThrough(live, script, options);
  } finally {
    live.close();
  }
}

async function recordThrough(live: LiveFile, script: Script, options: RecordOptions) {
  const { output, partial, realtime } = options;
  const onStep = (index: number): void => {
    live.show();
    options.onStep?.(index);
  };
  const save = async (path: string, shape: FixtureShape): Promise<void> => {
    const recording = await Recording.fromBytes(live.read(), partial);
    const header = realtime ? recording.header : { ...recording.header, startedAt: undefined };
    const entries = realtime ? recording.entries() : fixtureEntries(recording.entries(), shape);
    writeRecording(path, header, entries);
  };
  try {
    await runScript(script, live.draft, { ...options, onStep });
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    error.message += await save(partial, { frames: Infinity, ending: true }).then(
      () => `\n\nThe recording so far is in ${escapeControls(partial)}`,
      (cause: Error) => `\n\nThe recording so far could not be kept: ${cause.message}`,
    );
    throw error;
  }
  const shape = shapeOf(script);
  if (shape.frames === 0 && !realtime) {
    options.onWarning(`${script.path}: there is no snapshot step, so the fixture has no frames`);
  }
  await save(output, shape);
  live.remove();
}
