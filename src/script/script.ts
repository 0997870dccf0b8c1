import type { readScript } from "./parse-script.js";

export type Script = ReturnType<typeof readScript>;
export type Step = Script["steps"][number];
export type Wait = Extract<Step["action"], { kind: "wait" }>["wait"];
export type InputAction = Exclude<Step["action"], { kind: "wait" | "snapshot" | "marker" }>;
