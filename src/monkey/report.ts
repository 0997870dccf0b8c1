// What a run found. `--json` prints a MonkeyReport as it is, so these names are public.
import { counted } from "../model/index.js";
import { describeStep, type MonkeyStep } from "./inputs.js";

export interface MonkeyFind {
  /** The name of a check, or `hang`, or `invariant`. */
  check: string;
  /** Such as `ZeroDivisionError at app.py:41`. */
  cause: string;
  steps: MonkeyStep[];
  /** How often the steps were played again, and how often the bug came again. */
  replays: number;
  failures: number;
  /** The path of its spec. A spec cannot hold an app in memory, or an invariant. */
  spec?: string;
  /** The path of its trace's player. */
  trace?: string;
}

export interface MonkeyReport {
  seed: number;
  finds: MonkeyFind[];
  inputs: number;
  /** How many different screens were reached. */
  screens: number;
  /** How often the program was started to explore it. */
  starts: number;
  /** The time spent exploring, in milliseconds. */
  duration: number;
  /** The signal cut it short, so no find does not mean no bug. */
  interrupted: boolean;
  warnings: string[];
  /** The path of the page that shows the finds and the screens. */
  page: string;
}

const SHOWN_STEPS = 12;

/** @internal */
export function describeFind({ check, cause, steps }: MonkeyFind): string {
  if (steps.length === 0) return `${check}: ${cause}, at the start`;
  const shown = steps.slice(-SHOWN_STEPS).map(describeStep);
  const list = [...(steps.length > SHOWN_STEPS ? ["…"] : []), ...shown].join(", ");
  return `${check}: ${cause}, after ${counted(steps.length, "step")}: ${list}`;
}

/** @internal */
export const describeRate = ({ replays, failures }: MonkeyFind): string =>
  `failed ${failures} of ${counted(replays, "replay")}`;
