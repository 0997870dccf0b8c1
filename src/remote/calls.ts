// A call is plain data for one request. The command and the MCP tools both make these.
import * as v from "valibot";
import { MAX_COLUMNS, MAX_ROWS, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";
import { SHELL_NAMES } from "../session/index.js";

const HOUR = 3_600_000;
const LONGEST_IDLE = 7 * 24 * HOUR;

const whole = (min: number, max: number) => {
  const message = `must be a whole number from ${min} to ${max}`;
  const limits = [
    v.minValue<number, number, string>(min, message),
    v.maxValue<number, number, string>(max, message),
  ] as const;
  return v.pipe(v.number(message), v.integer(message), ...limits);
};
const oneOf = <const Words extends readonly string[]>(words: Words) =>
  v.picklist(words, `must be one of ${words.join(", ")}`);
const anyText = v.string("must be text");
const text = v.pipe(anyText, v.nonEmpty("must not be empty"));
const flag = v.optional(v.boolean("must be true or false"));
const list = <Item extends v.GenericSchema>(item: Item) => v.array(item, "must be a list");
const variables = v.record(anyText, anyText, "must map names to text");
const timeout = v.optional(whole(0, HOUR));
const columns = whole(MIN_COLUMNS, MAX_COLUMNS);
const rows = whole(MIN_ROWS, MAX_ROWS);

const where = {
  text: v.optional(text),
  regex: v.optional(text),
  pane: v.optional(text),
  highlighted: flag,
  nth: v.optional(whole(-1, 1_000_000)),
};
const target = {
  ...where,
  row: v.optional(whole(0, MAX_ROWS - 1)),
  column: v.optional(whole(0, MAX_COLUMNS - 1)),
  count: v.optional(whole(1, 10_000)),
  modifiers: v.optional(list(oneOf(["Ctrl", "Alt", "Shift", "Super"]))),
};

const call = <const Verb extends string, const Entries extends v.ObjectEntries>(
  verb: Verb,
  entries: Entries,
) =>
  v.strictObject({ verb: v.literal(verb), name: text, ...entries }, ({ expected }) =>
    expected === "never" ? `does not apply to ${verb}` : "is missing",
  );

const CALLS = [
  call("open", {
    command: list(anyText),
    shell: v.optional(oneOf(SHELL_NAMES)),
    cwd: text,
    /** The caller's whole environment, and what it asked to add. Only the second is ever saved. */
    inherited: variables,
    env: v.optional(variables),
    workspace: v.optional(text),
    columns: v.optional(columns),
    rows: v.optional(rows),
    redact: flag,
    timeout,
    idleTimeout: v.optional(whole(0, LONGEST_IDLE)),
  }),
  call("type", {
    text,
    /** The variable that the text came from, which makes it a secret. */
    variable: v.optional(v.pipe(text, v.regex(/^[A-Za-z_]\w*$/, "must be a variable's name"))),
  }),
  call("press", { keys: v.pipe(list(text), v.nonEmpty("must name a key")) }),
  call("paste", { text }),
  call("click", { ...target, button: v.optional(oneOf(["left", "middle", "right"])), timeout }),
  call("scroll", { ...target, direction: oneOf(["up", "down", "left", "right"]), timeout }),
  call("resize", { columns, rows }),
  call("choose", { label: text, timeout }),
  call("run", { line: text, timeout }),
  call("wait", {
    ...where,
    not: flag,
    printed: flag,
    count: v.optional(whole(0, 1_000_000)),
    exit: v.optional(
      v.union(
        [v.literal(true), whole(0, 255), v.pipe(anyText, v.regex(/^SIG[A-Z\d]+$/, "is no signal"))],
        "must be an exit code or a signal",
      ),
    ),
    timeout,
  }),
  call("show", {
    as: v.optional(oneOf(["screen", "transcript", "snapshot"])),
    from: v.optional(whole(1, Number.MAX_SAFE_INTEGER)),
    lines: v.optional(whole(1, Number.MAX_SAFE_INTEGER)),
  }),
  call("save", { path: text, as: oneOf(["yaml", "typescript", "dump"]), title: v.optional(text) }),
  call("attach", {}),
  call("list", {}),
  call("close", { all: flag }),
] as const;

const schema = v.variant("verb", CALLS, "must name a call, such as open");

export type Call = v.InferOutput<typeof schema>;
export type CallOf<Verb extends Call["verb"]> = Extract<Call, { verb: Verb }>;

/** A call that is wrong whatever the program does. */
export class CallError extends Error {}

/** No message holds a value, which may be a secret. */
export function parseCall(data: unknown): Call {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new CallError(`${v.getDotPath(issue)?.slice(0, 60) ?? "a request"} ${issue.message}`);
}

export function checkRegex(source: string | undefined): void {
  try {
    if (source !== undefined) new RegExp(source);
  } catch (error) {
    throw new CallError((error as Error).message);
  }
}
