import type { Position } from "../model/index.js";

export type WaitGoal =
  | { until: "content"; pattern: RegExp }
  | { until: "stable"; milliseconds: number }
  | { until: "cursor"; visible: boolean }
  /** An exit code, the name of a signal, or `null` for any end. */
  | { until: "exit"; status: number | string | null };

export type Wait = WaitGoal & { timeout: number; poll: number };

export type InputAction =
  | { kind: "input" | "type" | "paste"; text: string }
  | { kind: "press"; keys: string[] }
  | { kind: "click"; target: string | Position }
  | { kind: "resize"; columns: number; rows: number };

export type Action =
  | InputAction
  | { kind: "snapshot" }
  | { kind: "marker"; label: string }
  | { kind: "wait"; wait: Wait };

export interface Step {
  action: Action;
  /** `file:line:column`. */
  place: string;
  /** As it was written, on one line. */
  source: string;
}

export interface Script {
  path: string;
  command: string[];
  /** Where `command` is written. */
  commandPlace: string;
  environment: Record<string, string>;
  /** Absent when the command runs in the caller's directory. */
  cwd?: string;
  columns: number;
  rows: number;
  scrollback: number;
  steps: Step[];
}
