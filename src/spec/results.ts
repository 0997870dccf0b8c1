// What a run found. `--json` prints a Report as it is, so these names are public.
import type { YamlPosition } from "../files/yaml-value.js";

export interface Failure extends YamlPosition {
  /** It starts with the place. */
  message: string;
  /** The path of the trace's player. */
  trace?: string;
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
  goldens: Record<"written" | "changed" | "unused" | "removed", string[]>;
}
