import { dirname, resolve } from "node:path";
import { readYaml } from "../files/read-yaml.js";
import type { YamlValue } from "../files/yaml-value.js";
import { MAX_COLUMNS, MAX_ROWS, MAX_SCROLLBACK, MIN_COLUMNS, MIN_ROWS } from "../model/index.js";
import { parseStep } from "./parse-step.js";
import type { Script } from "./script.js";

const KEYS = ["command", "env", "cwd", "cols", "rows", "scrollback", "steps"];
const COMMAND_EXAMPLE = "[bash, --norc]";

function environment(value: YamlValue | undefined): Record<string, string> {
  if (!value || value.scalar === null) return {};
  const variables = [...value.map('{ PS1: "$ " }')].map(([name, text]) => {
    if (!/^[^=\0]+$/.test(name)) text.fail(`"${name}" cannot be the name of a variable`);
    return [name, text.textAsTyped()];
  });
  return Object.fromEntries(variables);
}

export function readScript(path: string): Script {
  const root = readYaml(path, "a script");
  const given = root.map(`command: ${COMMAND_EXAMPLE}, then steps:`, KEYS);
  const required = (key: string): YamlValue =>
    given.get(key) ?? root.fail(`the script has no ${key}`);
  const words = required("command").list("an argument", COMMAND_EXAMPLE);
  const command = words.map((word) => word.textAsTyped());
  if (!command[0]) required("command").fail("command must start with a program");
  const cwd = given.get("cwd")?.text();
  return {
    path,
    command,
    commandPlace: required("command").place,
    environment: environment(given.get("env")),
    cwd: cwd === undefined ? undefined : resolve(dirname(path), cwd),
    columns: given.get("cols")?.wholeNumber(MIN_COLUMNS, MAX_COLUMNS) ?? 80,
    rows: given.get("rows")?.wholeNumber(MIN_ROWS, MAX_ROWS) ?? 24,
    scrollback: given.get("scrollback")?.wholeNumber(0, MAX_SCROLLBACK) ?? 24,
    steps: required("steps").list("a step", "one step a line, each after a dash").map(parseStep),
  };
}
