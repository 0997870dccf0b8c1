import { Recording } from "../recording/index.js";
import { warn } from "./errors.js";

/** Opens a recording, and passes its warnings on to the user. */
export async function openRecording(path: string): Promise<Recording> {
  const recording = await Recording.open(path);
  for (const warning of recording.warnings) warn(warning);
  return recording;
}
