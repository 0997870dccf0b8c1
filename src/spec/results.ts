// What a run found. `--json` prints a Report as it is, so these names are public.
import type { YamlPosition } from "../files/yaml-value.js";

export interface Failure extends YamlPosition {
  /** It starts with the place. */
  message: string;
  /** The path of the trace's player. */
  trace?: string;
  /** The path at which `--keep` left its workspace. */
  workspace?: string;
  /** The last inputs, each with the bytes that it sent. */
  inputs?: string[];
}

export interface TestResult {
  file: string;
  line: number;
  name: string;
  /** `interrupted` did not get through all its runs, and failed none. */
  status: "passed" | "failed" | "skipped" | "interrupted";
  /** In milliseconds, for all its runs. */
  duration: number;
  runs: number;
  failures: number;
  /** From 0 to 1. */
  failureRate: number;
  /** The first one. */
  failure?: Failure;
  warnings: string[];
}

export interface Report {
  /** At least one test ran, all that ran passed, and nothing went wrong around them. */
  success: boolean;
  counts: Record<TestResult["status"], number>;
  duration: number;
  tests: TestResult[];
  /** A fault for each file that could not be read. */
  errors: Failure[];
  /** Why no test ran, if none did. */
  nothingRan?: string;
  /** The path of the run's page, if it has a failure to show. */
  page?: string;
  goldens: Record<"written" | "changed" | "unused" | "removed", string[]>;
  /** How each golden that `-u` replaced has changed. */
  updates: { file: string; difference: string }[];
}
