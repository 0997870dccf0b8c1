export { childEnvironment } from "./environment.js";
export { type ExitStatus, type PtyOptions, type PtyProcess, spawnPty } from "./process.js";
