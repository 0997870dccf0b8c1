// A trace is a dump whose markers hold these. Any reader of traces may use it, the player too.
import { fieldsOf } from "../files/unless.js";

const STEP_KINDS = ["action", "wait", "assertion", "failure"] as const;

/** Cells of one row, `columns` wide. */
export interface MarkedCells {
  row: number;
  column: number;
  columns: number;
}

/** A stored screen and the one that did not match it, each as the text of a golden. */
export interface Compared {
  expected: string;
  actual: string;
}

/** An action or an assertion in a trace. Traces store it, so fields may only be added. */
export interface Step {
  kind: (typeof STEP_KINDS)[number];
  /** The action's type or the matcher's name, such as "press". Older traces have none. */
  type?: string;
  /** Milliseconds from the marker to the screen after it. */
  duration: number;
  /** `file:line`. */
  location?: string;
  /** Its lines in the spec. */
  code?: string;
  /** The bytes that the program was sent, with controls escaped. Absent once redacted. */
  sent?: string;
  /** What pacing held it up for, if that took long. */
  waited?: string;
  error?: string;
  /** The place that the error is about, on the screen after the step. */
  marks?: MarkedCells[];
  compared?: Compared;
}

function isMarkedCells(value: unknown): value is MarkedCells {
  const { row, column, columns } = fieldsOf(value);
  return [row, column, columns].every(Number.isInteger);
}

/** The step in a marker's data. That is any JSON, so whatever is not a step gives `undefined`. */
export function storedStep(data: unknown): Step | undefined {
  const fields = fieldsOf(fieldsOf(data).step);
  const kind = STEP_KINDS.find((name) => name === fields.kind);
  if (!kind || typeof fields.duration !== "number") return undefined;
  const texts = ["type", "location", "code", "sent", "waited", "error"];
  const [type, location, code, sent, waited, error] = texts.map((name) =>
    typeof fields[name] === "string" ? fields[name] : undefined,
  );
  const marks = Array.isArray(fields.marks)
    ? fields.marks
        .filter(isMarkedCells)
        .map(({ row, column, columns }) => ({ row, column, columns }))
    : undefined;
  const { expected, actual } = fieldsOf(fields.compared);
  const compared =
    typeof expected === "string" && typeof actual === "string" ? { expected, actual } : undefined;
  const { duration } = fields;
  return { kind, type, duration, location, code, sent, waited, error, marks, compared };
}
