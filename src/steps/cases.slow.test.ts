// One table through every front end. Each file of `cases/` exports some of its rows:
//
//   name, steps   What it shows, and its steps as YAML writes them.
//   right, wrong  A bash script, a command or options, on which it must pass, and must fail.
//   options       Other options of a spec, for both.
//   failsAt       The index of the step that fails, or "end". The default is the last step.
//   message       What the failure must say.
//   javascript    Source for some of the steps, by index, in place of what `save` would write.
//   only          The front ends that have these steps, if not all do.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CLI } from "../cli/cli.support.js";
import { scratchDirectory } from "../files.support.js";
import { PATIENCE } from "../remote/sessions.support.js";
import { readStep } from "./calls.js";
import { EXPECTATIONS } from "./expectations/index.js";
import { FRONT_ENDS } from "./front-ends.support.js";
import { VERBS } from "./step.js";

const CASES = Object.values(import.meta.glob("./cases/*.support.ts", { eager: true })).flatMap(
  (file) => file.default,
);

/** How long a check that is meant to fail is given. */
const SHORT = 300;

const client = new Client({ name: "test", version: "1" });

beforeAll(async () => {
  process.env.CASE_SECRET = "tulip99";
  const server = { command: CLI[0], args: [CLI[1], "mcp"], env: { ...process.env } };
  await client.connect(new StdioClientTransport(server));
});

afterAll(async () => {
  delete process.env.CASE_SECRET;
  await client.close();
});

function optionsOf(program) {
  if (typeof program === "string") return { command: ["bash", "-c", program] };
  return Array.isArray(program) ? { command: program } : program;
}

async function verdicts(row, program, steps) {
  const options = { deadline: PATIENCE, ...row.options, ...optionsOf(program) };
  const runs = (row.only ?? Object.keys(FRONT_ENDS)).map(async (name) => {
    const run = { options, steps, client, cwd: scratchDirectory(), javascript: row.javascript };
    return [name, await FRONT_ENDS[name](run)];
  });
  return Object.fromEntries(await Promise.all(runs));
}

const allOf = (found, verdict) =>
  Object.fromEntries(Object.keys(found).map((name) => [name, verdict]));

function shortened(step) {
  if (!step.expect) return step;
  const check = typeof step.expect === "string" ? { text: step.expect } : step.expect;
  return { expect: { timeout: SHORT, ...check } };
}

for (const row of CASES) {
  const { name, right, wrong, steps, failsAt = steps.length - 1, message = "Expected" } = row;
  test(name, { timeout: 4 * PATIENCE }, async () => {
    const hasty = steps.map((step, at) => (at === failsAt ? shortened(step) : step));
    const [good, bad] = await Promise.all([
      right ? verdicts(row, right, steps) : {},
      wrong ? verdicts(row, wrong, hasty) : {},
    ]);
    expect(good).toEqual(allOf(good, "passed"));
    expect(bad).toEqual(allOf(bad, { at: failsAt, message: expect.stringContaining(message) }));
  });
}

test("the table holds every verb, and every expectation passes and fails in each front end", () => {
  const verbs = CASES.flatMap(({ steps }) => steps).map((step) =>
    typeof step === "string" ? step : Object.keys(step)[0],
  );
  expect(Object.keys(VERBS).filter((verb) => !verbs.includes(verb))).toEqual([]);
  const judged = CASES.filter(({ right, wrong, only }) => right && wrong && !only)
    .flatMap(({ steps, failsAt = steps.length - 1 }) => steps[failsAt] ?? [])
    .map((step) => readStep(step).expectation);
  expect(Object.keys(EXPECTATIONS).filter((name) => !judged.includes(name))).toEqual([]);
});
