import { type ChecksOption, chooseChecks } from "../checks/index.js";
import {
  checkOptional,
  checkOptionNames,
  checkWholeNumber,
  type Screen,
  wrongArgument,
} from "../model/index.js";
import type { Session } from "../session/index.js";

export interface MonkeyProgress {
  phase: "exploring" | "shrinking";
  inputs: number;
  screens: number;
  finds: number;
}

export interface MonkeyOptions {
  /** A program and its arguments. */
  command?: readonly string[];
  /** A YAML spec. Its first test gives the options, and its steps lead to where exploring begins. */
  from?: string;
  /** Attaches an app to each new session. It runs in this process, with no sandbox. */
  app?(session: Session): unknown;
  /** What must hold on every screen. It is broken if it throws or gives `false`. */
  invariant?(screen: Screen): unknown;
  /** For how long to explore, in milliseconds. The default is a minute. */
  time?: number;
  /** Ends the exploring after this many inputs. */
  inputs?: number;
  /** Ends the exploring after this many different finds. */
  finds?: number;
  seed?: number;
  /** A directory, of which each start of the program gets a new copy. */
  workspace?: string;
  /** Where specs, traces and the page go. The default is `.ghostspec/monkey`. */
  out?: string;
  /** `"all"`, or changes to the monkey's defaults. */
  checks?: ChecksOption;
  /** How many copies of the program explore at once. */
  jobs?: number;
  /** Keys, such as `"Ctrl+d"`, and labels, such as `"Delete"`, to leave alone. */
  avoid?: readonly string[];
  /** `false` lets a command do all that its user may. */
  sandbox?: boolean;
  environment?: Readonly<Record<string, string>>;
  columns?: number;
  rows?: number;
  /** How long the program may take over a step before it seems to hang, in milliseconds. */
  deadline?: number;
  /** Ends the exploring and the shrinking. What has been found is still saved. */
  signal?: AbortSignal;
  onProgress?(progress: MonkeyProgress): void;
}

export const MAX_SEED = 2 ** 32 - 1;
export const MAX_JOBS = 64;

const NAMES = [
  ...["command", "from", "app", "invariant", "time", "inputs", "finds", "seed", "workspace", "out"],
  ...["checks", "jobs", "avoid", "sandbox", "environment", "columns", "rows", "deadline", "signal"],
  "onProgress",
];

const isWords = (value: unknown): boolean =>
  Array.isArray(value) && value.every((word) => typeof word === "string");

/** @internal */
export function checkMonkeyOptions(options: MonkeyOptions): void {
  checkOptionNames("monkey", options, NAMES);
  const { command, from, app, avoid = [], seed = 0, jobs = 1 } = options;
  if ([command, from, app].filter((one) => one !== undefined).length !== 1)
    throw new TypeError("monkey needs exactly one of command, from and app");
  if (command !== undefined && !(isWords(command) && command[0]))
    throw wrongArgument("command", 'a program and its arguments, such as ["./my-tui"]', command);
  if (!isWords(avoid) || avoid.includes(""))
    throw wrongArgument("avoid", 'keys and labels, such as ["Ctrl+d", "Delete"]', avoid);
  for (const name of ["from", "workspace", "out"] as const)
    checkOptional(name, options[name], "string");
  for (const name of ["app", "invariant", "onProgress"] as const)
    checkOptional(name, options[name], "function");
  checkOptional("sandbox", options.sandbox, "boolean");
  for (const name of ["time", "inputs", "finds"] as const)
    checkWholeNumber(name, options[name] ?? 1, 1, Number.MAX_SAFE_INTEGER);
  checkWholeNumber("seed", seed, 0, MAX_SEED);
  checkWholeNumber("jobs", jobs, 1, MAX_JOBS);
  chooseChecks(options.checks);
  if (app && options.sandbox) throw new TypeError("An app in memory cannot have a sandbox");
  if (app && jobs > 1)
    throw new TypeError("jobs needs a command, since an app has only this process");
}

/** @internal The monkey's defaults, then each of these in turn. */
export function checksFor(...choices: (ChecksOption | undefined)[]): ChecksOption {
  let checks: Exclude<ChecksOption, "all"> = { stackTrace: true, garbage: true };
  for (const choice of choices) {
    const all = choice === "all" && chooseChecks(choice).map(({ name }) => [name, true]);
    checks = { ...checks, ...(all ? Object.fromEntries(all) : choice) };
  }
  return checks;
}
