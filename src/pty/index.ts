export { childEnvironment } from "./environment.js";
export { firstSettings } from "./first-settings.js";
export type { ExitStatus } from "./fork.js";
export type { LineMode } from "./line-mode.js";
export { checkPipeOptions, type PipeOptions } from "./pipes.js";
export { checkSignal, type PtyOptions, type PtyProcess, spawnPty } from "./process.js";
export type { Reading } from "./readers.js";
