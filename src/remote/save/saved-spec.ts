import type { ShellName } from "../../session/index.js";
import type { Step } from "../steps.js";

/** Text as it is, the value of a variable, or a path from the spec's directory. */
export type Word = string | { variable: string } | { path: string };

/** A test, ready to be written in either language. Its paths are relative to its own file. */
export interface SavedSpec {
  title: string;
  shell?: ShellName;
  command?: Word[];
  cwd?: string;
  workspace?: { from?: string };
  env?: Record<string, Word>;
  columns?: number;
  rows?: number;
  deadline?: number;
  steps: Step[];
}
