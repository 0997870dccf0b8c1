import { isUtf8 } from "node:buffer";
import { abbreviate, counted, escapeControls, quote } from "../model/index.js";
import { roundTime } from "../recording/time.js";
import type { ActionStart, LogEvent } from "./log.js";
import type { SourceLines } from "./source-lines.js";
import type { Step } from "./stored-step.js";
import { writtenStepsOf } from "./written-steps.js";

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

type Done = Extract<LogEvent, { type: "done" }>;

function noteEvidence({ step }: PlacedStep, { marks, compared }: Done): void {
  if (compared) step.compared = compared;
  if (!Array.isArray(marks) || marks.length === 0) return;
  step.marks = marks
    .slice(0, MAX_MARKS)
    .map(({ row, from, to }) => ({ row, column: from, columns: to - from }));
}

/**
 * The steps in the log, then the test's own error unless a step threw it. `lagging` says that
 * the program is another process, whose answer to an input arrives after the input is done.
 */
export function findSteps(
  events: readonly LogEvent[],
  failure: TestFailure | undefined,
  sources: SourceLines,
  lagging: boolean,
): PlacedStep[] {
  const last = events.length - 1;
  const owners = writtenStepsOf(events);
  // The lines around a step may be those of another, which spells out a secret.
  const alone = events.some((event) => event.type === "action" && event.concealed);
  const steps = new Map<ActionStart, PlacedStep>();
  const stepFor = (action: ActionStart, from: number): PlacedStep | undefined => {
    const start = owners.size > 0 ? owners.get(action) : action;
    if (!start) return undefined;
    const { kind, type, label, site } = start.action;
    const placed: PlacedStep = steps.get(start) ?? {
      label: abbreviate(label, MAX_LABEL_LENGTH),
      step: {
        kind: kind === "input" ? "action" : kind,
        type,
        ...sources.find(site.stack, alone),
        error: UNFINISHED,
      },
      ...{ from, to: last },
    };
    steps.set(start, placed);
    // A `secret` step names only a variable.
    if (!action.concealed || type === "secret") return placed;
    placed.step.code = undefined;
    if (start.written) placed.label = `${type}: (a secret)`;
    return placed;
  };
  const sent = new Map<PlacedStep | undefined, Uint8Array[]>();
  let sending: PlacedStep | undefined;
  let failureShown = false;
  events.forEach((event, index) => {
    if (event.type === "input") sent.get(sending)?.push(event.data);
    if (event.type === "action") {
      const placed = stepFor(event, index);
      // A `run` is still going while later inputs answer its command, and their bytes are their own.
      if (event.action.kind === "input" && !event.written) sending = placed;
      if (sending && !sent.has(sending)) sent.set(sending, []);
    }
    if (event.type !== "done") return;
    // A long wait may have begun in the part of the log that was dropped.
    const placed = stepFor(event.start, 0);
    if (!placed) return;
    noteEvidence(placed, event);
    if (owners.size > 0 && !event.start.written) return;
    placed.to = index;
    placed.step.waited = event.start.action.waited;
    placed.step.error = event.error === undefined ? undefined : cleanError(event.error);
    failureShown ||= !!event.error && !!failure?.message?.includes(event.error);
  });

  const placed = [...steps.values()].sort((a, b) => a.from - b.from);
  const inputs = placed.filter(({ step }) => step.kind === "action");
  inputs.forEach((input, index) => {
    input.step.sent = describeBytes(sent.get(input) ?? []);
    const during = events.slice(input.from, input.to + 1);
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
    // In YAML its place is that of the whole test.
    const source = sources.find(failure.stack, alone || owners.size > 0);
    const label = abbreviate(error.split("\n")[0] || "The test failed", MAX_LABEL_LENGTH);
    placed.push({ label, step: { kind: "failure", ...source, error }, from: last, to: last });
  }
  return placed;
}
