import { isUtf8 } from "node:buffer";
import { abbreviate, counted, escapeControls, quote } from "../model/index.js";
import { roundTime } from "../recording/time.js";
import type { ActionStart, LogEvent } from "./log.js";
import type { SourceLines } from "./source-lines.js";
import type { Step } from "./stored-step.js";

/** A step, and the indexes of the events at which it begins and ends. */
export interface PlacedStep {
  label: string;
  step: Omit<Step, "duration">;
  from: number;
  to: number;
}

export interface TestFailure {
  message?: string;
  stack?: string;
  /** The runner ended the test, in the middle of whichever step was unfinished. */
  timedOut?: boolean;
}

const MAX_LABEL_LENGTH = 200;
const MAX_SENT_BYTES = 1000;
const MAX_ERROR_LENGTH = 20_000;
const MAX_MARKS = 500;
const UNFINISHED = "It had not finished when the test ended.";

function cleanError(message: string): string {
  const plain = abbreviate(message, MAX_ERROR_LENGTH).replace(/\x1b\[[\d;]*m/g, "");
  return plain.split("\n").map(escapeControls).join("\n");
}

function describeBytes(pieces: Uint8Array[]): string {
  const bytes = Buffer.concat(pieces);
  if (bytes.length === 0) return "";
  const shown = bytes.subarray(0, MAX_SENT_BYTES);
  const text = isUtf8(bytes)
    ? quote(shown.toString())
    : quote(shown.toString("latin1")).replace(
        /[\xa0-\xff]/g,
        (byte) => `\\x${byte.charCodeAt(0).toString(16)}`,
      );
  return `${text}${shown.length < bytes.length ? "…" : ""} (${counted(bytes.length, "byte")})`;
}

/** Times that count from `origin` and never repeat, so that a time names one screen. */
export function distinctTimes(events: readonly LogEvent[], origin: number): number[] {
  let last = 0;
  return events.map(({ time }) => {
    last = roundTime(Math.max(last + 0.001, time - origin));
    return last;
  });
}

/**
 * The actions in the log, then the test's own error unless an action threw it. `lagging` says that
 * the program is another process, whose answer to an input arrives after the input is done.
 */
export function findSteps(
  events: readonly LogEvent[],
  failure: TestFailure | undefined,
  sources: SourceLines,
  lagging: boolean,
): PlacedStep[] {
  const last = events.length - 1;
  const steps = new Map<ActionStart, PlacedStep>();
  const begin = (start: ActionStart, from: number): PlacedStep => {
    const { kind, type, label, site } = start.action;
    const step: PlacedStep["step"] = {
      kind: kind === "input" ? "action" : kind,
      type,
      ...sources.find(site.stack),
      ...(start.concealed && { code: undefined }),
      error: UNFINISHED,
    };
    const placed = { label: abbreviate(label, MAX_LABEL_LENGTH), step, from, to: last };
    steps.set(start, placed);
    return placed;
  };
  let failureShown = false;
  events.forEach((event, index) => {
    if (event.type === "action") begin(event, index);
    if (event.type !== "done") return;
    // A long wait may have begun in the part of the log that was dropped.
    const placed = steps.get(event.start) ?? begin(event.start, 0);
    placed.to = index;
    placed.step.error = event.error === undefined ? undefined : cleanError(event.error);
    if (Array.isArray(event.marks) && event.marks.length > 0) {
      placed.step.marks = event.marks
        .slice(0, MAX_MARKS)
        .map(({ row, from, to }) => ({ row, column: from, columns: to - from }));
    }
    if (event.compared) placed.step.compared = event.compared;
    failureShown ||= !!event.error && !!failure?.message?.includes(event.error);
  });

  const placed = [...steps.values()].sort((a, b) => a.from - b.from);
  const inputs = placed.filter(({ step }) => step.kind === "action");
  inputs.forEach((input, index) => {
    const during = events.slice(input.from, input.to + 1);
    input.step.sent = describeBytes(during.flatMap((e) => (e.type === "input" ? [e.data] : [])));
    const answered = !lagging && during.some(({ type }) => type === "output");
    if (!answered) input.to = Math.max(input.to, inputs[index + 1]?.from ?? last);
  });
  if (failure && !failureShown) {
    const error = cleanError(failure.message ?? "");
    const cutOff = failure.timedOut && placed.findLast(({ step }) => step.error === UNFINISHED);
    if (cutOff) {
      cutOff.step.error = error;
      return placed;
    }
    const step = { kind: "failure" as const, ...sources.find(failure.stack), error };
    const label = abbreviate(error.split("\n")[0] || "The test failed", MAX_LABEL_LENGTH);
    placed.push({ label, step, from: last, to: last });
  }
  return placed;
}
