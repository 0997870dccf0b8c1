import { counted, escapeControls } from "../../model/index.js";
import type { Failure, Report, TestResult } from "../results.js";

const MARKS = { passed: "✓", failed: "✗", skipped: "-", interrupted: "-" };
const COLORS = { passed: 32, failed: 31, skipped: 33, interrupted: 33 };

/** Line breaks stay, and no other control character does. */
export const plainLines = (text: string): string => text.split("\n").map(escapeControls).join("\n");

export const titleOf = ({ file, name }: TestResult): string => escapeControls(`${file} › ${name}`);

/** What a failure left behind, a line for each. */
export const pathLines = ({ trace, workspace }: Failure): string[] =>
  [trace && `Trace: ${trace}`, workspace && `Workspace: ${workspace}`].flatMap((line) =>
    line ? escapeControls(line) : [],
  );

export const fullMessage = (failure: Failure): string =>
  [plainLines(failure.message), pathLines(failure).join("\n")].filter(Boolean).join("\n\n");

export function rateOf({ failures, runs, failureRate }: TestResult): string {
  return `${failures} of ${runs} runs failed, ${Number((100 * failureRate).toPrecision(3))}%`;
}

const paint = (text: string, status: TestResult["status"], color: boolean): string =>
  color ? `\x1b[${COLORS[status]}m${text}\x1b[39m` : text;

export const timeOf = (milliseconds: number): string =>
  milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;

/** The time of a test that ran, and its rate if it ran more than once. */
export const detailOf = (result: TestResult, repeated = result.runs > 1): string =>
  [timeOf(result.duration), ...(repeated ? [rateOf(result)] : [])].join(", ");

/** What is printed as soon as a test has ended. */
export function resultLines(result: TestResult, repeat: number, color: boolean): string {
  const { status, runs, warnings } = result;
  const details = runs === 0 ? status : detailOf(result, repeat > 1);
  const line = `${paint(MARKS[status], status, color)} ${titleOf(result)} (${details})`;
  return [line, ...warnings.map((warning) => `  warning: ${escapeControls(warning)}`)].join("\n");
}

/** The whole report of each failure. */
export function failureBlocks({ tests, errors }: Report, color: boolean): string[] {
  const fail = paint("FAIL", "failed", color);
  return [
    ...errors.map((error) => `${fail} ${fullMessage(error)}`),
    ...tests.flatMap((test) =>
      test.failure ? `${fail} ${titleOf(test)}\n${fullMessage(test.failure)}` : [],
    ),
  ];
}

export const updateBlocks = ({ updates }: Report): string[] =>
  updates.map(({ file, difference }) => `UPDATED ${escapeControls(file)}\n${difference}`);

export function summaryLines(
  { counts, errors, goldens, duration, nothingRan, page }: Report,
  color: boolean,
): string {
  const tally = (Object.keys(counts) as TestResult["status"][])
    .filter((status) => counts[status] > 0 || status === "passed")
    .map((status) => paint(`${counts[status]} ${status}`, status, color && counts[status] > 0));
  if (errors.length > 0) tally.push(paint(counted(errors.length, "bad file"), "failed", color));
  const notes = [
    ...(goldens.changed.length > 0
      ? ["If a screen has changed on purpose, -u stores it as the golden, and --review asks first"]
      : []),
    ...goldens.written.map((file) => `Wrote the golden ${file}`),
    ...goldens.removed.map((file) => `Removed the unused golden ${file}`),
    ...goldens.unused.map((file) => `Unused golden: ${file}`),
    ...(goldens.unused.length > 0
      ? ["-u removes unused goldens, when it has no -t and no --shard"]
      : []),
    ...(nothingRan ? [nothingRan] : []),
    ...(page ? [`Report: ${page}`] : []),
  ];
  return [...notes.map(escapeControls), `${tally.join(", ")} in ${timeOf(duration)}`].join("\n");
}
