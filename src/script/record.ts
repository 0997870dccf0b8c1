import { writeFileAtomically } from "../files/atomic-write.js";
import { LiveFile } from "../files/live-file.js";
import { escapeControls } from "../model/index.js";
import { Recording } from "../recording/index.js";
import { encodeRecording, writeRecording } from "../recording/writer.js";
import { StepFailure } from "../steps/runner.js";
import { type FixtureShape, fixtureEntries, withoutHidden } from "./fixture.js";
import type { Script } from "./parse-script.js";
import { type RunOptions, runScript } from "./run-script.js";
import { Secrets } from "./secrets.js";

export interface RecordOptions extends RunOptions {
  output: string;
  /** Where the recording is kept if a step fails. */
  partial: string;
}

/** Records a script. The output is replaced only when every step has passed. */
export async function recordScript(script: Script, options: RecordOptions): Promise<void> {
  const { output, partial, realtime } = options;
  const secrets = await Secrets.of(script.steps);
  const live = new LiveFile(`${output}.partial`);
  const onStep = (index: number): void => {
    // Until it is masked, it may hold the echo of a secret.
    if (!secrets) live.show();
    options.onStep?.(index);
  };
  const save = async (path: string, shape: FixtureShape): Promise<void> => {
    const recording = await Recording.fromBytes(live.read(), partial);
    const header = realtime ? recording.header : { ...recording.header, startedAt: undefined };
    const retime = realtime ? shape.moments && withoutHidden : fixtureEntries;
    const entries = retime?.(recording.entries(), shape) ?? recording.entries();
    if (secrets)
      writeFileAtomically(path, await secrets.maskDump(encodeRecording(header, entries)));
    else writeRecording(path, header, entries);
  };
  try {
    const shape = await runScript(script, live.draft, secrets, { ...options, onStep });
    if (shape.frames === 0 && !realtime) {
      options.onWarning(`${script.path}: there is no snapshot step, so the fixture has no frames`);
    }
    await save(output, shape);
    live.remove();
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
