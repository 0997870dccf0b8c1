import type { ShellName } from "../session/index.js";
import type { WrittenStep } from "./steps.js";
import type { Piece } from "./variables.js";

/** Text and variables in a row, or a path from the spec's directory. */
export type Word = Piece[] | { path: string };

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
  /** Any others, as a session takes them and as YAML writes them. */
  options: { read: object; written: object };
  steps: WrittenStep[];
}
