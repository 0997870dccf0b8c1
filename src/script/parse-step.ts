import { constants } from "node:os";
import { parseKey } from "../emulator/index.js";
import type { YamlValue } from "../files/yaml-value.js";
import { checkSize, MAX_COLUMNS, MAX_ROWS, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";
import type { Action, Step, Wait, WaitGoal } from "./script.js";

const DEFAULT_TIMEOUT = 10_000;
const DEFAULT_POLL = 50;
const MAX_MILLISECONDS = 3_600_000;

/** A map that has all of these keys and no other. */
function fields<Name extends string>(value: YamlValue, example: string, names: Name[]) {
  const given = value.map(example, names);
  const missing = names.find((name) => !given.has(name));
  if (missing) value.fail(`${value.name} needs ${missing}. Write it as ${example}`);
  return Object.fromEntries(given) as Record<Name, YamlValue>;
}

function exitStatus(value: YamlValue): number | string | null {
  const { scalar } = value;
  if (scalar === null || scalar === true) return null;
  if (typeof scalar === "number") return value.wholeNumber(0, 255);
  if (typeof scalar !== "string" || !/^sig/i.test(scalar)) {
    return value.wrongType("true, an exit code or a signal such as SIGINT");
  }
  const signals = Object.keys(constants.signals);
  return signals.includes(scalar) ? scalar : value.unknownName("signal", scalar, signals);
}

function pattern(value: YamlValue): RegExp {
  const source = value.text();
  try {
    return new RegExp(source);
  } catch (error) {
    const hint = "To match a special character as itself, put a backslash before it.";
    return value.fail(`${(error as Error).message}. ${hint}`);
  }
}

const GOALS: Record<string, (value: YamlValue) => WaitGoal> = {
  content: (value) => ({ until: "content", pattern: pattern(value) }),
  stable: (value) => ({ until: "stable", milliseconds: value.wholeNumber(0, MAX_MILLISECONDS) }),
  cursor: (value) => ({
    until: "cursor",
    visible: fields(value, "{ visible: true }", ["visible"]).visible.boolean(),
  }),
  exit: (value) => ({ until: "exit", status: exitStatus(value) }),
};

function wait(value: YamlValue): Wait {
  const names = Object.keys(GOALS);
  const given = value.map('{ content: "ready" }', [...names, "timeout", "poll"]);
  const goals = [...given].flatMap(([name, goal]) => GOALS[name]?.(goal) ?? []);
  if (!goals[0] || goals[1]) value.fail(`wait needs exactly one of ${names.join(", ")}`);
  return {
    ...goals[0],
    timeout: given.get("timeout")?.wholeNumber(0, MAX_MILLISECONDS) ?? DEFAULT_TIMEOUT,
    poll: given.get("poll")?.wholeNumber(0, MAX_MILLISECONDS) ?? DEFAULT_POLL,
  };
}

function press(value: YamlValue): Action {
  const names = value.isList ? value.list("a key", "[Up, Enter]") : [value];
  if (names.length === 0) value.fail("press needs at least one key");
  for (const name of names) name.attempt(() => parseKey(name.text()));
  return { kind: "press", keys: names.map((name) => name.text()) };
}

function click(value: YamlValue): Action {
  if (!value.isMap) {
    return { kind: "click", target: value.text() || value.fail("click needs some text") };
  }
  const { row, column } = fields(value, "{ row: 0, column: 4 }", ["row", "column"]);
  const target = {
    row: row.wholeNumber(0, MAX_ROWS - 1),
    column: column.wholeNumber(0, MAX_COLUMNS - 1),
  };
  return { kind: "click", target };
}

function resize(value: YamlValue): Action {
  const size = typeof value.scalar === "string" && /^(\d+)x(\d+)$/.exec(value.scalar);
  if (size) {
    const [columns, rows] = [Number(size[1]), Number(size[2])];
    value.attempt(() => checkSize(columns, rows));
    return { kind: "resize", columns, rows };
  }
  const { cols, rows } = fields(value, "{ cols: 100, rows: 30 } or 100x30", ["cols", "rows"]);
  return {
    kind: "resize",
    columns: cols.wholeNumber(MIN_COLUMNS, MAX_COLUMNS),
    rows: rows.wholeNumber(MIN_ROWS, MAX_ROWS),
  };
}

const ACTIONS: Record<string, (value: YamlValue) => Action> = {
  input: (value) => ({ kind: "input", text: value.text() }),
  wait: (value) => ({ kind: "wait", wait: wait(value) }),
  snapshot: (value) =>
    value.scalar === null ? { kind: "snapshot" } : value.fail("snapshot takes no value"),
  press,
  type: (value) => ({ kind: "type", text: value.text() }),
  paste: (value) => ({ kind: "paste", text: value.text() }),
  click,
  resize,
  marker: (value) => ({ kind: "marker", label: value.text() }),
};

function action(step: YamlValue): Action {
  const names = Object.keys(ACTIONS);
  const { scalar } = step;
  if (scalar === "snapshot") return { kind: "snapshot" };
  if (typeof scalar === "string") {
    if (!names.includes(scalar)) step.unknownName("step", scalar, names);
    step.fail(`${scalar} needs a value. Write it as ${scalar}: …`);
  }
  const [first, second] = step
    .map('input: "ls\\n"', [...names, "timeout", "poll"], "step")
    .values();
  const stray = [first, second].find((value) => value && !names.includes(value.name));
  if (stray) stray.fail(`${stray.name} belongs inside a wait: { content: …, ${stray.name}: … }`);
  if (second) second.fail(`a step does one thing. Put a "- " before ${second.name}.`);
  return (first && ACTIONS[first.name]?.(first)) ?? step.fail("the step is empty");
}

export function parseStep(step: YamlValue): Step {
  return { action: action(step), place: step.place, source: step.source };
}
