export { Recording } from "./recording.js";
export type { Marker, RecordingHeader } from "./types.js";
