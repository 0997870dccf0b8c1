// The tools as a model reads them. Every word here is paid for in each conversation.
import { CALL_FORMS } from "../steps/calls.js";
import type { Rules } from "../steps/grammar.js";
import { LOCATOR } from "../steps/locator.js";
import { descriptionOf, type Schema, singleType } from "../steps/schema.js";
import { secret } from "../steps/verbs/secret.js";

const text = (description?: string): Schema => ({ type: "string", description });
const whole = (description?: string): Schema => ({ type: "integer", description });
const flag = (description?: string): Schema => ({ type: "boolean", description });

/** Past this many keys, a map inside a field is cheaper to offer as a line of YAML, by an example. */
const MAX_NESTED_KEYS = 2;

const mapValues = <From, To>(map: Record<string, From>, change: (value: From) => To) =>
  Object.fromEntries(Object.entries(map).map(([key, value]) => [key, change(value)]));

/** One type and no other keyword, since some clients refuse every request over a union. */
function plain(schema: Schema): Schema {
  const { type, enum: names, items, properties } = singleType(schema);
  if (properties && Object.keys(properties).length > MAX_NESTED_KEYS)
    return text(descriptionOf(schema));
  return {
    ...{ type, enum: names },
    items: items && plain(items),
    properties: properties && mapValues(properties, plain),
  };
}

const described = (rules: Rules): Record<string, Schema> =>
  mapValues(rules, ({ schema }) => {
    const one = plain(schema);
    return one.enum ? one : { ...one, description: one.description ?? descriptionOf(schema) };
  });

/** These have tools of their own, and every other step is a field of `input`. */
const { expect, choose, run, ...INPUTS } = CALL_FORMS;
export const INPUT_FORMS = INPUTS;

/** `wait` lists these. They work in `input` too, but would be paid for there three times more. */
const UNLISTED = Object.keys(LOCATOR)
  .filter((key) => !["text", "pane", "link", "region", "nth"].includes(key))
  .concat("timeout");

const inputs = mapValues(INPUTS, ({ fields: rules, main, help }): Schema => {
  const offered = Object.entries(rules).filter(([key]) => !UNLISTED.includes(key));
  const properties = Object.fromEntries(offered.map(([key, { schema }]) => [key, schema]));
  if (Object.keys(properties).length === 0) return flag(help);
  if (main) return { ...plain(properties[main] ?? {}), description: help };
  return { type: "object", properties: mapValues(properties, plain), description: help };
});

/** What a client may assume of a tool, when it decides whether to ask the user first. */
const READS = { readOnlyHint: true, openWorldHint: false };
const DRIVES = { destructiveHint: true, openWorldHint: true };
const WRITES = { destructiveHint: true, idempotentHint: true, openWorldHint: false };

const tool = (
  annotations: object,
  description: string | undefined,
  properties: Record<string, Schema>,
  required?: string[],
) => ({
  annotations,
  description,
  schema: { type: "object", properties: { ...properties, name: text() }, required },
});

export const TOOLS = {
  open: tool(
    DRIVES,
    "Start a program in a real terminal. Like every action, it returns once the program has " +
      "reacted, with the new rows and a state: ready, asking, busy or exited. Never sleep or poll. " +
      "For several sessions, give each call a name.",
    {
      command: { type: "array", items: text(), description: "Leave out for a bash shell" },
      cwd: text(),
      workspace: text("Run in a temporary copy of this directory, so a saved test repeats"),
      env: { type: "object", additionalProperties: text() },
      columns: whole(),
      rows: whole(),
      timeout: whole("Milliseconds that a wait may take, default 5000"),
      redact: flag("false leaves secrets unmasked"),
      options: text("Other options of a spec as YAML, such as { stderr: pipe, theme: light }"),
    },
  ),
  input: tool(DRIVES, "Send exactly one kind of input. A target takes any locator key of wait.", {
    ...inputs,
    secret: text(secret.help),
  }),
  choose: tool(DRIVES, choose?.help, described(choose?.fields ?? {}), ["label"]),
  run: tool(DRIVES, run?.help, described(run?.fields ?? {}), ["line"]),
  wait: tool(
    READS,
    "Wait until one check holds, and fail with a report if it does not. A saved test expects " +
      "the same. With no check, wait until the program is not busy.",
    described(expect?.fields ?? {}),
  ),
  show: tool(
    READS,
    "The screen with its cursor, panes and selection, all that was printed, a picture, or the list of sessions.",
    {
      as: { type: "string", enum: ["screen", "transcript", "png", "sessions", "rest"] },
      from: whole("First line of the transcript, from 1"),
    },
  ),
  save: tool(
    WRITES,
    "Write the session as a test with inferred expectations (.spec.yml, .test.ts), or as a " +
      "recording or picture (.dump, .cast, .html, .gif, .png, .svg).",
    { path: text(), title: text("The test's name") },
    ["path"],
  ),
  close: tool(WRITES, "End the program and forget the session.", { all: flag() }),
};

export type ToolName = keyof typeof TOOLS;
