import { constants } from "node:os";
import { parseKey } from "../emulator/index.js";
import { checkSize, MAX_COLUMNS, MAX_ROWS, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";
import { fields, flag, list, Rule, text, type ValueOf, whole } from "./grammar.js";

export const [cols, rows] = [whole(MIN_COLUMNS, MAX_COLUMNS), whole(MIN_ROWS, MAX_ROWS)];
const milliseconds = whole(0, 3_600_000);
const signals = Object.keys(constants.signals);
const ends = [{ enum: [true, null] }, whole(0, 255).schema, { type: "string", pattern: "^SIG" }];

/** An exit code, the name of a signal, or `null` for any end. */
const exit = new Rule({ anyOf: ends }, (yaml) => {
  const { scalar } = yaml;
  if (scalar === null || scalar === true) return null;
  if (typeof scalar === "number") return yaml.wholeNumber(0, 255);
  if (typeof scalar !== "string" || !/^sig/i.test(scalar)) {
    return yaml.wrongType("true, an exit code or a signal such as SIGINT");
  }
  return signals.includes(scalar) ? scalar : yaml.unknownName("signal", scalar, signals);
});

const ESCAPING = ". To match a special character as itself, put a backslash before it.";
const regex = text.to((source, yaml) => yaml.attempt(() => new RegExp(source), ESCAPING));

const GOALS = ["content", "stable", "cursor", "exit"];
const wait = fields('{ content: "ready" }', {
  content: regex.about("A regular expression for a line of the screen or its scrollback."),
  stable: milliseconds.about("Milliseconds for which the screen must not change."),
  cursor: fields("{ visible: true }", { visible: flag }, ["visible"]),
  exit: exit.about("The program must end: in any way, with this code, or by this signal."),
  timeout: milliseconds.about("Milliseconds before the step fails."),
  poll: milliseconds.about("Milliseconds between looks while there is no output."),
}).to(
  ({ timeout = 10_000, poll = 50, ...goals }, yaml) => {
    if (Object.keys(goals).length !== 1) yaml.fail(`wait needs exactly one of ${GOALS.join(", ")}`);
    const { content, stable, cursor, exit = null } = goals;
    if (content) return { until: "content", pattern: content, timeout, poll };
    if (cursor) return { until: "cursor", ...cursor, timeout, poll };
    if (stable === undefined) return { until: "exit", status: exit, timeout, poll };
    return { until: "stable", milliseconds: stable, timeout, poll };
  },
  { oneOf: GOALS.map((goal) => ({ required: [goal] })) },
);

const key = text.to((name) => parseKey(name) && name, { minLength: 1 });
const keys = list(key, "a key", "[Up, Enter]").nonEmpty("press needs at least one key");
const place = { row: whole(0, MAX_ROWS - 1), column: whole(0, MAX_COLUMNS - 1) };
const cell = fields("{ row: 0, column: 4 }", place, ["row", "column"]);

const SIZE = /^(\d+)x(\d+)$/;
const sizeText = new Rule({ type: "string", pattern: SIZE.source }, (yaml) => {
  const [cols = 0, rows = 0] = yaml.text().split("x").map(Number);
  yaml.attempt(() => checkSize(cols, rows));
  return { cols, rows };
});

const ACTIONS = {
  input: text.about("Text to send as it is.").to((text) => ({ kind: "input", text })),
  wait: wait.to((wait) => ({ kind: "wait", wait })),
  snapshot: new Rule({ type: "null" }, (yaml) => yaml.scalar)
    .about("Captures a frame, once the program is quiet.")
    .to((none, yaml) =>
      none === null ? { kind: "snapshot" } : yaml.fail("snapshot takes no value"),
    ),
  press: key
    .or((yaml) => yaml.isList, keys)
    .about("A key such as Enter or Ctrl+c, or a list of them.")
    .to((names) => ({ kind: "press", keys: [names].flat() })),
  type: text
    .about("Text to type, a key for each character.")
    .to((text) => ({ kind: "type", text })),
  paste: text.about("Text to paste.").to((text) => ({ kind: "paste", text })),
  click: text
    .nonEmpty("click needs some text")
    .or((yaml) => yaml.isMap, cell)
    .about("Text that is on the screen once, or a cell counted from zero.")
    .to((target) => ({ kind: "click", target })),
  resize: fields("{ cols: 100, rows: 30 } or 100x30", { cols, rows }, ["cols", "rows"])
    .or(({ scalar }) => SIZE.test(String(scalar)), sizeText)
    .to(({ cols, rows }) => ({ kind: "resize", columns: cols, rows })),
  marker: text.about("A label for this point.").to((label) => ({ kind: "marker", label })),
};

const names = Object.keys(ACTIONS);
const oneAction = fields("", ACTIONS);
const forms = [{ const: "snapshot" }, { ...oneAction.schema, minProperties: 1, maxProperties: 1 }];

export const step = new Rule(
  { anyOf: forms },
  (yaml): ValueOf<(typeof ACTIONS)[keyof typeof ACTIONS]> => {
    const { scalar } = yaml;
    if (scalar === "snapshot") return { kind: "snapshot" };
    if (typeof scalar === "string") {
      if (!names.includes(scalar)) yaml.unknownName("step", scalar, names);
      yaml.fail(`${scalar} needs a value. Write it as ${scalar}: …`);
    }
    const given = yaml.map('input: "ls\\n"', [...names, "timeout", "poll"], "step");
    const [first, second] = given.values();
    const stray = [first, second].find((value) => value && !names.includes(value.name));
    if (stray) stray.fail(`${stray.name} belongs inside a wait: { content: …, ${stray.name}: … }`);
    if (second) second.fail(`a step does one thing. Put a "- " before ${second.name}.`);
    return Object.values(oneAction.read(yaml))[0] ?? yaml.fail("the step is empty");
  },
).to((action, { place, source }) => ({ action, place, source }));
