// A call is plain data for one request. The command and the MCP tools both make these.
import type { WrittenStep } from "../codegen/steps.js";
import { defined, fieldsOf } from "../files/unless.js";
import { OPTIONS } from "../script/parse-options.js";
import { SHELL_NAMES } from "../session/index.js";
import { CALL_FORMS, readStep, stepOfCall } from "../steps/calls.js";
import { readData, typed } from "../steps/data.js";
import {
  asTyped,
  dictionary,
  fields,
  flag,
  list,
  oneOf,
  type ValueOf,
  whole,
} from "../steps/grammar.js";
import type { StepAction } from "../steps/step.js";
import { cols, durationUpTo, rows, someText, timeout } from "../steps/values.js";
import type { Fields } from "../steps/verb.js";
import { variable } from "../steps/verbs/secret.js";

const WEEK = 7 * 24 * 3_600_000;

/** Options of a spec that `open` has a field of its own for. */
const OWN = [
  "command",
  "shell",
  "env",
  "environment",
  "cwd",
  "workspace",
  "columns",
  "cols",
  "rows",
  "deadline",
];
export const OTHER_OPTIONS: Partial<typeof OPTIONS> = Object.fromEntries(
  // A kept session is given all of its caller's variables, which a sandbox must not get.
  Object.entries(OPTIONS).filter(([key]) => !OWN.includes(key) && key !== "sandbox"),
);

const variables = dictionary(asTyped, "{ NAME: value }");
const lineCount = whole(1, Number.MAX_SAFE_INTEGER);

/** The calls that are about the session itself. Every other is a step. */
const CALLS = {
  open: fields(
    "",
    {
      command: list(asTyped, "an argument", "[vim, a.txt]"),
      shell: oneOf("shell", SHELL_NAMES),
      cwd: someText,
      /** The caller's whole environment, and what it asked to add. Only the second is ever saved. */
      inherited: variables,
      env: variables,
      workspace: someText,
      columns: cols,
      rows,
      redact: flag,
      timeout,
      idleTimeout: durationUpTo(WEEK, "a week"),
      options: fields("{ stderr: pipe }", OTHER_OPTIONS as typeof OPTIONS),
    },
    ["command", "cwd", "inherited"],
  ),
  /** With a condition it is the step `expect`. */
  wait: fields("", { timeout }),
  show: fields("", {
    as: oneOf("view", ["screen", "transcript", "snapshot"]),
    from: lineCount,
    lines: lineCount,
  }),
  save: fields(
    "",
    { path: someText, as: oneOf("format", ["yaml", "typescript", "dump"]), title: someText },
    ["path", "as"],
  ),
  attach: fields("", {}),
  list: fields("", {}),
  close: fields("", { all: flag }),
};

type Own = keyof typeof CALLS;

/** What a client sends. */
export type Request = Fields & { verb: string; name: string };

export type CallOf<Verb extends Own> = ValueOf<(typeof CALLS)[Verb]> & {
  verb: Verb;
  name: string;
  /** The fields as a spec would write them. */
  written: Fields;
};

export interface StepCall {
  verb: "step";
  name: string;
  written: WrittenStep;
  action: StepAction;
  timeout?: number;
  /** The variable that typed text came from, which makes it a secret. */
  variable?: string;
}

export type Call = { [Verb in Own]: CallOf<Verb> }[Own] | StepCall;

/** A call that is wrong whatever the program does. */
export class CallError extends Error {}

const heading = fields(
  "{ verb: show, name: default }",
  { verb: oneOf("call", [...Object.keys(CALLS), ...Object.keys(CALL_FORMS)]), name: someText },
  ["verb", "name"],
);
const extras = fields("", { timeout, variable });

function read(request: unknown, directoryOf: (name: string) => string | undefined): Call {
  const { verb: named, name: session, ...given } = fieldsOf(request);
  const { verb, name } = readData(heading, { verb: named, name: session }, "a request");
  const hasCondition = Object.keys(defined(given)).some((key) => key !== "timeout");
  const kind = verb === "wait" && hasCondition ? "expect" : verb;
  const form = CALL_FORMS[kind];
  if (!form) {
    const rule = CALLS[kind as Own];
    const written = typed(given, rule.schema, kind);
    const directory = typeof given.cwd === "string" ? given.cwd : undefined;
    return { ...readData<object>(rule, written, kind, directory), verb, name, written } as Call;
  }
  const { variable, ...rest } = given;
  const written = stepOfCall(kind, form, kind === "type" ? rest : given);
  const action = readStep(written, directoryOf(name));
  const more = typed({ timeout: given.timeout, variable }, extras.schema, kind);
  return { verb: "step", name, written, action, ...readData(extras, more, kind) };
}

/** `directoryOf` gives what the paths in a step are relative to. */
export function parseCall(
  request: unknown,
  directoryOf: (name: string) => string | undefined = () => undefined,
): Call {
  try {
    return read(request, directoryOf);
  } catch (error) {
    throw new CallError((error as Error).message);
  }
}
