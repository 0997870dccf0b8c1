// Takes the steps of a case through each front end. Each gives "passed", or where and why it did not.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { stringify } from "yaml";
import { parseRequest } from "../cli/session/arguments.js";
import { COMMANDS } from "../cli/session/usage.js";
import { statementsOf } from "../codegen/typescript.js";
import { Host } from "../remote/host.js";
import "../runners/vitest/index.js";
import { attachScenes } from "../scene/attach.js";
import { GoldenDrafts, Goldens } from "../script/goldens.js";
import { Session } from "../session/index.js";
import { readSpec } from "../spec/parse-spec.js";
import { runTest } from "../spec/run-test.js";
import { CALL_FORMS, readStep } from "./calls.js";
import { EXPECTATIONS } from "./expectations/index.js";

const AsyncFunction = (async () => {}).constructor;
const signal = new AbortController().signal;

/** A spec with one step on each line, so that a failure's line names its step. */
function specOf({ options, steps, cwd }, name) {
  const head = `${stringify(options)}tests:\n  - name: a\n    steps:\n`;
  const path = join(cwd, `${name}.spec.yml`);
  writeFileSync(path, head + steps.map((step) => `      - ${JSON.stringify(step)}\n`).join(""));
  return { path, firstLine: head.split("\n").length };
}

/** `take` throws for a step that fails. What `close` throws is a failure at the end. */
async function verdictOf(steps, take, close) {
  for (const [at, step] of steps.entries()) {
    try {
      await take(step, at);
    } catch ({ message }) {
      await close().catch(() => {});
      return { at, message };
    }
  }
  return close().then(
    () => "passed",
    ({ message }) => ({ at: "end", message }),
  );
}

async function yaml(run) {
  const { path, firstLine } = specOf(run, "a");
  const failed = ({ line }, message) => ({
    at: line < firstLine ? "end" : line - firstLine,
    message,
  });
  try {
    const options = {
      goldens: new GoldenDrafts(new Goldens("create")),
      signal,
      traced: false,
      onWarning() {},
    };
    const outcome = await runTest(readSpec(path)[0], options);
    return outcome === "passed" ? outcome : failed(outcome, outcome.message);
  } catch (error) {
    return failed(error.position, error.message);
  }
}

/** Runs the code that `save` would write for each step, unless the case spells that out. */
function javascript(run) {
  const [{ options }] = readSpec(specOf({ ...run, steps: [{ expect: "a" }] }, "options").path);
  const session = Session.open(options);
  const scenes = run.steps.some((step) => step.choose) && attachScenes(session);
  const known = { session, scenes, expect, Session, variable: (name) => process.env[name] };
  const take = (step, at) => {
    const source = run.javascript?.[at] ?? statementsOf(readStep(step)).join("\n");
    return AsyncFunction(...Object.keys(known), source)(...Object.values(known));
  };
  return verdictOf(run.steps, take, () => session.close());
}

const SWITCHES = Object.values(EXPECTATIONS).flatMap((one) => (one.looksIn ? one.chosenBy : []));
const sought = (given) => (typeof given === "string" ? { text: given } : given);

/** A step as a person would give it in a call: its verb, and flat fields. */
function flattened(step) {
  const [verb, value] = typeof step === "string" ? [step, {}] : Object.entries(step)[0];
  if (verb === "resize") {
    const [columns, rows] = value.split("x").map(Number);
    return [verb, { columns, rows }];
  }
  if (verb === "press") return [verb, { keys: [value.key ?? value].flat(), count: value.count }];
  if (typeof value !== "object" || Array.isArray(value))
    return [verb, { [/\w+/.exec(CALL_FORMS[verb]?.words ?? verb)[0]]: value }];
  if (verb === "drag") return [verb, { ...value, from: sought(value.from), to: sought(value.to) }];
  const { not, at, ...rest } = value;
  const fields = { ...rest, ...sought(at), ...sought(not), not: not && true };
  for (const key of SWITCHES.filter((one) => one in fields))
    Object.assign(fields, sought(fields[key]), { [key]: true });
  return [verb, fields];
}

const asWord = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

function commandLine(verb, { regex, secret, ...fields }) {
  if (secret) return ["type", "--secret", secret];
  if (regex) fields.text = regex;
  const flags = Object.entries(COMMANDS[verb].flags);
  const args = [verb, ...(regex ? ["--regex"] : [])];
  const words = [];
  for (const [key, value] of Object.entries(fields).filter(([, one]) => one !== undefined)) {
    const [name, flag] = flags.find(([, { field }]) => field === key) ?? [];
    if (!flag) words.push(...[value].flat().map(asWord));
    else if (!flag.value) args.push(`--${name}`);
    else args.push(...(flag.multiple ? value : [value]).map((one) => `--${name}=${asWord(one)}`));
  }
  return [...args, "--", ...words];
}

/** The command's own parser and the server's host, with only the socket between them left out. */
async function session({ options, steps, cwd }) {
  const host = new Host({ more: "" });
  const ask = async (args) => {
    const { call } = await parseRequest(args);
    const { error, problems } = await host.answer(JSON.parse(JSON.stringify(call)), { signal });
    if (error) throw new Error(error);
    // These front ends only tell of problems, and leave the verdict to the caller.
    if (problems && args[0] === "close") throw new Error(JSON.stringify(problems));
  };
  const { command, shell, deadline, env = {}, ...others } = options;
  const rest = Object.entries(others).map(([key, value]) => [`options.${key}`, value]);
  const fields = { command, shell, timeout: deadline, ...Object.fromEntries(rest) };
  const variables = Object.entries(env).map(([name, value]) => `--env=${name}=${value}`);
  await ask(commandLine("open", fields).toSpliced(1, 0, "--cwd", cwd, ...variables));
  return verdictOf(
    steps,
    (step) => ask(commandLine(...flattened(step))),
    () => ask(["close"]),
  );
}

/** `client` is the SDK's own, on the built command. */
async function mcp({ options, steps, cwd, client }) {
  const use = async (tool, fields) => {
    const call = { name: tool, arguments: { ...fields, name: cwd } };
    const { isError, content } = await client.callTool(call);
    if (isError || (tool === "close" && content[0].text.includes("problem (")))
      throw new Error(content[0].text);
  };
  const take = (step) => {
    const [verb, fields] = flattened(step);
    if (verb === "expect") return use("wait", fields);
    if (verb === "choose" || verb === "run") return use(verb, fields);
    if (verb === "press") return use("input", { press: readStep(step).input.keys });
    const { main, words } = CALL_FORMS[verb] ?? { main: verb };
    return use("input", { [verb]: main ? fields[main] : words === "" || fields });
  };
  const { command, deadline, env, shell: _, ...others } = options;
  await use("open", { command, cwd, env, timeout: deadline, options: JSON.stringify(others) });
  return verdictOf(steps, take, () => use("close", {}));
}

export const FRONT_ENDS = { javascript, yaml, session, mcp };
