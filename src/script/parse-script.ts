import { dirname, resolve } from "node:path";
import { readYaml } from "../files/read-yaml.js";
import { MAX_SCROLLBACK } from "../model/index.js";
import { asTyped, fields, list, Rule, text, whole } from "./grammar.js";
import { cols, rows, step } from "./parse-step.js";

const variables = {
  type: ["object", "null"],
  additionalProperties: { not: { type: ["object", "array"] } },
};
const env = new Rule(variables, (yaml): Record<string, string> => {
  const given = yaml.scalar === null ? [] : [...yaml.map('{ PS1: "$ " }')];
  for (const [name, value] of given) {
    if (!/^[^=\0]+$/.test(name)) value.fail(`"${name}" cannot be the name of a variable`);
  }
  return Object.fromEntries(given.map(([name, value]) => [name, value.textAsTyped()]));
});

const KEYS = {
  command: list(asTyped, "an argument", "[bash, --norc]")
    .about("The program and its arguments. No shell reads them.", { minItems: 1 })
    .to((words, yaml) => ({
      words,
      place: words[0] ? yaml.place : yaml.fail("command must start with a program"),
    })),
  env: env.about("Variables to set for the program."),
  cwd: text.about("The program's directory, relative to the script."),
  cols,
  rows,
  scrollback: whole(0, MAX_SCROLLBACK).about("Lines kept above the screen."),
  steps: list(step, "a step", "one step a line, each after a dash"),
};

const lacks = (_: string, key: string): string => `the script has no ${key}`;
export const script = fields(
  "command: [bash, --norc], then steps:",
  KEYS,
  ["command", "steps"],
  lacks,
);

export function readScript(path: string) {
  const { command, env = {}, cwd, cols = 80, ...rest } = script.read(readYaml(path, "a script"));
  const program = { command: command.words, commandPlace: command.place, environment: env };
  const directory = cwd === undefined ? undefined : resolve(dirname(path), cwd);
  return { path, ...program, cwd: directory, columns: cols, rows: 24, scrollback: 24, ...rest };
}
